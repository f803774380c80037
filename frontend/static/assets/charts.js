// A resource's size, and under it each trigger's readings, on one time axis.
import { Plot, seconds } from "./plot.js";
import { request } from "./request.js";

const RANGES = new Map([["15m", 900], ["1h", 3600], ["6h", 21600], ["24h", 86400], ["7d", 604800]]);
const JOB_STATES = [
  { state: "running", label: "Running", tone: "info", pattern: "solid" },
  { state: "pending", label: "Pending", tone: "soft", pattern: "dots" },
  { state: "retrying", label: "Retrying", tone: "bad", pattern: "bars" },
  { state: "stuck", label: "Stuck", tone: "warn", pattern: "checks" },
];
const POINTS = 360;

const card = document.getElementById("charts");
const area = card.querySelector(".plots");
const message = card.querySelector(".plot-message");
const buttons = [...card.querySelectorAll(".segments button")];
let plots = [];
let shape;
let timer;
let latest = 0;

async function load() {
  const asked = new URL(location).searchParams.get("range");
  const range = RANGES.has(asked) ? asked : "15m";
  const turn = ++latest;
  clearTimeout(timer);
  buttons.forEach((button) => (button.ariaPressed = button.value === range));
  if (!document.hidden) {
    const to = card.dataset.end ? seconds(card.dataset.end) : Date.now() / 1000;
    const from = to - RANGES.get(range);
    const span = new URLSearchParams({ from: new Date(from * 1000).toISOString(), to: new Date(to * 1000).toISOString(), points: POINTS });
    try {
      const series = await (await request(`${card.dataset.series}&${span}`)).json();
      if (turn === latest) draw(models(series, from, to), "Nothing was recorded in this time.");
    } catch (error) {
      if (turn === latest) draw([], error.message);
    }
  }
  // A longer range changes more slowly, and costs more to fetch.
  if (turn === latest) timer = setTimeout(load, Math.min(60, Math.max(4, RANGES.get(range) / POINTS)) * 1000);
}

function models(series, from, to) {
  if (series.size.every((size) => size === null)) return [];
  const periods = (list, tone, slant) => list.map((period) => ({ from: seconds(period.from), to: seconds(period.to), tone, slant }));
  const fallback = periods(series.fallback, "warn", 1);
  // Fallback implies errors, and one hatching is easier to read than two.
  const errors = fallback.reduce((rest, cut) => rest.flatMap((period) => without(period, cut)), periods(series.errors, "bad", -1));
  const axis = {
    from,
    to,
    times: series.times.map(seconds),
    shades: [...periods(series.gaps, "soft", 0), ...errors, ...fallback],
  };
  return [
    { ...axis, title: "Size over time", height: 190, whole: true, lines: sizeLines(series) },
    ...series.triggers.map(({ name, values }) => ({
      ...axis,
      title: `Readings of ${name}`,
      height: 112,
      lines: [{ label: name, tone: "good", values, fill: true }],
    })),
  ];
}

function without(period, cut) {
  const before = { ...period, to: Math.min(period.to, cut.from) };
  const after = { ...period, from: Math.max(period.from, cut.to) };
  return [before, after].filter(({ from, to }) => from < to);
}

function sizeLines(series) {
  const lines = card.dataset.noun === "Job"
    ? JOB_STATES.map(({ state, ...look }) => ({ ...look, values: series.jobs.map((jobs) => jobs?.[state] ?? null) }))
    : [{ label: "Replicas", tone: "info", values: series.size, fill: true }];
  lines.push({ label: "Triggers ask for", tone: "text", dash: [2, 3], values: series.wanted });
  if ("observing" in card.dataset) lines.push({ label: "Sluice would choose", tone: "note", dash: [7, 3], values: series.decided });
  return lines;
}

function draw(next, whenEmpty) {
  Object.assign(message, { hidden: next.length > 0, textContent: whenEmpty });
  const nextShape = next.map((model) => model.title).join();
  if (nextShape === shape) {
    plots.forEach((plot, i) => plot.show(next[i]));
  } else {
    plots.forEach((plot) => plot.remove());
    plots = next.map((model) => new Plot(area, model));
    shape = nextShape;
  }
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const url = new URL(location);
    url.searchParams.set("range", button.value);
    history.replaceState(null, "", url);
    load();
  });
}
document.addEventListener("visibilitychange", load);
addEventListener("popstate", load);
load();
