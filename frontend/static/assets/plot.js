// One uPlot chart in the page's colours. It follows its box's width and the theme.
import { color, dashes, swatch, texture } from "./ink.js";

const exact = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 6, maximumFractionDigits: 3, roundingPriority: "morePrecision" });
const brief = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const FONT = "11px Inter, system-ui, sans-serif";
const WHOLE = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();
const plots = new Set();

export const seconds = (time) => Date.parse(time) / 1000;
const iso = (time) => new Date(time * 1000).toISOString();

addEventListener("themechange", () => plots.forEach((plot) => plot.repaint()));

/**
 * A model is { title, height, whole, from, to, times, lines, shades }.
 * A line is { label, tone, values, dash, fill, pattern }, and those with a pattern are stacked areas.
 * A shade is { from, to, tone, slant }.
 */
export class Plot {
  constructor(parent, model) {
    this.model = model;
    this.box = parent.appendChild(document.createElement("div"));
    Object.assign(this.box, { className: "plot", role: "group", ariaLabel: model.title });
    this.chart = new uPlot(this.#options(), this.#data(), this.box);
    this.resizer = new ResizeObserver(() => this.chart.setSize({ width: this.box.clientWidth, height: model.height }));
    this.resizer.observe(parent);
    this.#paintLegend();
    plots.add(this);
  }

  repaint() {
    this.chart.redraw(false);
    this.#paintLegend();
  }

  show(model) {
    this.model = model;
    this.chart.setData(this.#data());
  }

  remove() {
    plots.delete(this);
    this.resizer.disconnect();
    this.chart.destroy();
    this.box.remove();
  }

  /** The first marker is the time's. */
  #paintLegend() {
    const markers = this.box.querySelectorAll(".u-marker");
    this.model.lines.forEach((line, i) => markers[i + 1].replaceChildren(swatch(line)));
  }

  #data() {
    const { times, lines } = this.model;
    const heights = times.map(() => 0);
    const stack = (values) => values.map((value, i) => (value === null ? null : (heights[i] += value)));
    return [times, ...lines.map((line) => (line.pattern ? stack(line.values) : line.values))];
  }

  #options() {
    const { lines, height, whole } = this.model;
    const axis = { font: FONT, stroke: () => color("soft"), ticks: { show: false }, grid: { stroke: () => color("line"), width: 1 } };
    const stacked = lines.flatMap((line, i) => (line.pattern ? [i + 1] : []));
    return {
      width: this.box.clientWidth,
      height,
      padding: [10, 14, 0, 0],
      tzDate: (time) => uPlot.tzDate(new Date(time * 1000), "Etc/UTC"),
      cursor: { y: false, drag: { x: false }, points: { show: false }, sync: { key: "page" } },
      legend: { markers: { width: 0, fill: () => null } },
      scales: {
        x: { range: () => [this.model.from, this.model.to] },
        y: { range: (_, low, high) => [Math.min(0, low), high > 0 ? high * 1.12 : 1] },
      },
      axes: [
        { ...axis, size: 26, space: 70, values: (_, ticks) => ticks.map((time) => this.#tick(time)) },
        { ...axis, size: 48, space: 26, values: (_, ticks) => ticks.map(brief.format), ...(whole && { incrs: WHOLE }) },
      ],
      series: [
        { label: "Time", value: (_, time) => (time === null ? "" : iso(time).slice(0, 19).replace("T", " ")) },
        ...lines.map((line, i) => ({
          label: line.label,
          stroke: () => color(line.tone),
          fill: () => (line.pattern ? texture(line) : line.fill ? color(line.tone, 0.13) : null),
          width: line.pattern ? 0 : 1.75,
          dash: dashes(line),
          paths: whole ? uPlot.paths.stepped({ align: 1, alignGaps: 1 }) : undefined,
          points: { show: false, size: 4, fill: () => color(line.tone), filter: () => this.#lonePoints(i) },
          value: (_chart, _value, _series, at) => this.#legend(i, at),
        })),
      ],
      bands: stacked.slice(1).map((upper, i) => ({ series: [upper, stacked[i]] })),
      hooks: { drawAxes: [(chart) => this.model.shades.forEach((period) => shade(chart, period))] },
    };
  }

  /** A value between two gaps makes no line, so it gets a dot. */
  #lonePoints(line) {
    const { values, pattern } = this.model.lines[line];
    const lone = values.flatMap((value, i) => (value !== null && values[i - 1] == null && values[i + 1] == null ? [i] : []));
    return lone.length && !pattern ? lone : null;
  }

  /** The value under the cursor, or else the latest. The last step may have only just begun. */
  #legend(line, at) {
    const { values } = this.model.lines[line];
    const value = at == null ? (values.at(-1) ?? values.at(-2)) : values[at];
    return value == null ? "no data" : exact.format(value);
  }

  #tick(time) {
    const { from, to } = this.model;
    if (time % 86400 === 0) return new Date(time * 1000).toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" });
    return iso(time).slice(11, to - from < 840 ? 19 : 16);
  }
}

/** Each kind of period is hatched in its own direction, so that it can be told apart without its colour. */
function shade(chart, { from, to, tone, slant }) {
  const { ctx, bbox } = chart;
  const left = Math.max(bbox.left, chart.valToPos(from, "x", true));
  const width = Math.max(2, Math.min(bbox.left + bbox.width, chart.valToPos(to, "x", true)) - left);
  const gap = 9 * devicePixelRatio;
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, bbox.top, width, bbox.height);
  ctx.clip();
  ctx.fillStyle = color(tone, 0.07);
  ctx.fill();
  ctx.beginPath();
  for (let offset = 0; offset < bbox.height + (slant ? width : 0); offset += gap) {
    const start = slant > 0 ? left : left + width;
    ctx.moveTo(start, bbox.top + offset);
    ctx.lineTo(slant > 0 ? left + width : left, bbox.top + offset - (slant ? width : 0));
  }
  Object.assign(ctx, { strokeStyle: color(tone, slant ? 0.3 : 0.16), lineWidth: devicePixelRatio });
  ctx.setLineDash([]);
  ctx.stroke();
  ctx.restore();
}
