// How a chart's lines and areas are painted. Each differs by dash or pattern as well as by colour.

/** The marks of a pattern, as rectangles on a tile. None is hatched, because hatching marks periods. */
const TILE = 6;
const PATTERNS = {
  solid: [],
  dots: [[0, 0, 2, 2]],
  bars: [[0, 0, 2, 6]],
  checks: [[0, 0, 3, 3], [3, 3, 3, 3]],
};
const palette = new Map();

addEventListener("themechange", () => palette.clear());

/** A canvas cannot read a CSS variable, so an element resolves it for the current theme. */
export function color(tone, alpha = 1) {
  if (!palette.has(tone)) {
    const probe = document.body.appendChild(document.createElement("span"));
    probe.style.color = `var(--${tone})`;
    palette.set(tone, getComputedStyle(probe).color);
    probe.remove();
  }
  return palette.get(tone).replace(")", `, ${alpha})`);
}

const pixels = (length) => Math.round(length * devicePixelRatio);

export const dashes = (line) => line.dash?.map(pixels) ?? [];

/** The fill of a stacked area. */
export function texture({ tone, pattern }) {
  const marks = PATTERNS[pattern];
  const tile = new OffscreenCanvas(pixels(TILE), pixels(TILE));
  const ctx = tile.getContext("2d");
  ctx.fillStyle = color(tone, marks.length ? 0.14 : 0.5);
  ctx.fillRect(0, 0, tile.width, tile.height);
  ctx.fillStyle = color(tone, 0.7);
  marks.forEach((mark) => ctx.fillRect(...mark.map(pixels)));
  return ctx.createPattern(tile, "repeat");
}

/** A legend's sample of a line or area, painted as in the chart. */
export function swatch(line) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels(20), height: pixels(14) });
  const ctx = canvas.getContext("2d");
  if (line.pattern) {
    ctx.fillStyle = texture(line);
    ctx.fillRect(0, 0, canvas.width, canvas.height);
  } else {
    Object.assign(ctx, { strokeStyle: color(line.tone), lineWidth: pixels(2) });
    ctx.setLineDash(dashes(line));
    ctx.moveTo(0, pixels(7));
    ctx.lineTo(canvas.width, pixels(7));
    ctx.stroke();
  }
  return canvas;
}
