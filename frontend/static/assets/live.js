// Keeps a page current by fetching its own address again. Filters, order and paging only ever change that address.
import { morph } from "./morph.js";
import { problemIn } from "./request.js";

const INTERVAL = 2000;
const TYPING_PAUSE = 200;
const main = document.querySelector("main[data-live]");
const indicator = document.getElementById("live");
const stale = document.getElementById("stale");
let timer;
let typing = false;

export function refresh() {
  if (!main) return;
  clearTimeout(timer);
  typing = false;
  htmx.trigger(main, "refresh");
}

function tick() {
  if (selecting()) status("quiet", "Held while text is selected");
  if (document.hidden || selecting()) schedule(tick, 500);
  else refresh();
}

function schedule(task, delay) {
  clearTimeout(timer);
  timer = setTimeout(task, delay);
}

function selecting() {
  const selection = getSelection();
  return !selection.isCollapsed && selection.getRangeAt(0).intersectsNode(main);
}

function status(tone, text, problem = "") {
  Object.assign(indicator, { hidden: false, className: `live ${tone}`, textContent: text });
  if (stale.textContent !== problem) Object.assign(stale, { hidden: !problem, textContent: problem });
}

function finished({ detail: { xhr } }) {
  if (xhr.status === 200) status("good", "Live");
  // The session has ended, or the page is no longer this user's. A reload says which.
  else if ([401, 403, 404].includes(xhr.status)) location.reload();
  else failed(problemIn(xhr.status, xhr.response));
}

function failed(cause = problemIn(0)) {
  status("bad", "Reconnecting", `${cause} What you see may be out of date.`);
}

function follow(event) {
  const link = event.target.closest("a[data-soft]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  if (link.dataset.soft === "top") link.closest("section").scrollIntoView();
  getSelection().removeAllRanges();
  refresh();
}

function filter({ target }) {
  if (!target.form?.matches("[data-filter]")) return;
  const url = new URL(location);
  for (const name of ["page", "cursor", "before", target.name]) url.searchParams.delete(name);
  if (target.name === "sort") url.searchParams.delete("reverse");
  if (target.value) url.searchParams.set(target.name, target.value);
  history.replaceState(null, "", url);
  typing = true;
  schedule(refresh, TYPING_PAUSE);
}

if (main) {
  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      if (!selecting() && !typing) morph(target, fragment.querySelector("main"));
      return [];
    },
  });
  const polling = { get: "", trigger: "refresh", sync: "this:replace", ext: "morph", swap: "morph", request: '{"timeout":15000}' };
  for (const [name, value] of Object.entries(polling)) main.setAttribute(`hx-${name}`, value);
  htmx.process(main);

  main.addEventListener("htmx:beforeOnLoad", finished);
  main.addEventListener("htmx:sendError", () => failed());
  main.addEventListener("htmx:timeout", () => failed());
  main.addEventListener("htmx:afterRequest", () => typing || schedule(tick, INTERVAL));
  main.addEventListener("click", follow);
  main.addEventListener("input", filter);
  main.addEventListener("submit", (event) => event.target.matches("[data-filter]") && event.preventDefault());
  addEventListener("popstate", refresh);
  status("good", "Live");
  schedule(tick, INTERVAL);
}
