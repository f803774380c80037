// htmx posts the manifest and puts the result in place. This draws its curves and copies its patch.
import { toast } from "./actions.js";
import { Plot, seconds } from "./plot.js";
import { problemIn } from "./request.js";

const panel = document.getElementById("what-if");
let plot;

panel.addEventListener("htmx:afterSwap", () => {
  plot?.remove();
  plot = null;
  const area = panel.querySelector("[data-curve]");
  const curve = JSON.parse(area?.dataset.curve ?? "[]");
  if (curve.length === 0) return;
  // The last size stands until the end.
  const end = Math.max(seconds(area.dataset.end), seconds(curve.at(-1).time) + 1);
  const times = [...curve.map((point) => seconds(point.time)), end];
  const line = (name) => [...curve, curve.at(-1)].map((point) => point[name]);
  plot = new Plot(area, {
    title: "Recorded and replayed size",
    height: 220,
    whole: true,
    from: times[0],
    to: end,
    times,
    shades: [],
    lines: [
      { label: "Recorded", tone: "info", values: line("recorded"), fill: true },
      { label: "With this manifest", tone: "note", values: line("replayed"), dash: [7, 3] },
    ],
  });
});

panel.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) toast("bad", problemIn(detail.xhr.status, detail.xhr.response));
});

panel.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

panel.addEventListener("click", async ({ target }) => {
  if (!target.closest("#copy")) return;
  const patch = document.getElementById("patch");
  try {
    await navigator.clipboard.writeText(patch.textContent);
    toast("good", "Copied.");
  } catch {
    // Browsers open the clipboard only to HTTPS and localhost.
    getSelection().selectAllChildren(patch);
    toast("info", "Selected. Press Ctrl+C to copy it.");
  }
});
