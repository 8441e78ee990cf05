import { element } from "./dom.js";
import { moment } from "./format.js";
import uPlot from "./lib/uplot.js";
import { colour, THEME_EVENT } from "./theme.js";

const COLOURS = 8;
const HEIGHT = 300;
const FONT = "12px system-ui, sans-serif";

/** By the least step in seconds: a tick's text, and its text where a year or a day begins. */
const TIME_TICKS = [
  [365 * 86_400, "{YYYY}", null, null, null, null, null, null, 1],
  [86_400, "{D} {MMM}", "\n{YYYY}", null, null, null, null, null, 1],
  [60, "{HH}:{mm}", "\n{D} {MMM} {YYYY}", null, "\n{D} {MMM}", null, null, null, 1],
  [1, "{HH}:{mm}:{ss}", "\n{D} {MMM} {YYYY}", null, "\n{D} {MMM}", null, null, null, 1],
  [0.001, "{mm}:{ss}.{fff}", null, null, null, null, null, null, 1],
];

/**
 * @typedef {{ label: string, colour: string, values: (number | null)[] }} Line
 * @typedef {object} Plot
 * @property {string} description for those who cannot see it
 * @property {number[]} xs ascending
 * @property {boolean} isTime whether they are Unix seconds
 * @property {Line[]} lines
 * @property {(value: number) => string} format
 * @property {{ from: number, to: number, zoom: (from: number, to: number) => void }} [buckets]
 *   stacks the lines, with each value lasting until the next
 */

/** The custom property that holds the colour of a series. */
export function seriesColour(/** @type {number} */ index) {
  return `--series-${index % COLOURS}`;
}

/** @param {string} property */
export function swatch(property) {
  const made = element("span", { class: "swatch" });
  made.style.background = `var(${property})`;
  return made;
}

/**
 * A chart that fits its parent and follows the theme, until the signal ends it.
 * @param {Plot} plot
 * @param {AbortSignal} signal
 */
export function chart(plot, signal) {
  const tip = element("div", { class: "tip", hidden: true });
  const frame = element("div", { class: "chart", role: "img", "aria-label": plot.description });
  const drawing = new uPlot(options(plot, tip), data(plot), frame);
  drawing.over.append(tip);
  const sizes = new ResizeObserver(() => {
    if (frame.isConnected) {
      drawing.setSize({ width: frame.clientWidth, height: HEIGHT });
    } else if (signal.aborted) {
      sizes.disconnect();
      drawing.destroy();
    }
  });
  sizes.observe(frame);
  addEventListener(THEME_EVENT, () => drawing.redraw(), { signal });
  return frame;
}

/** @returns {uPlot.AlignedData} */
function data(/** @type {Plot} */ { xs, lines, buckets }) {
  if (!buckets) {
    return [xs, ...lines.map(({ values }) => values)];
  }
  let below = xs.map(() => 0);
  const tops = lines.map(({ values }) => {
    below = below.map((sum, index) => sum + (values[index] ?? 0));
    return [...below, below.at(-1)];
  });
  return [[...xs, buckets.to], ...tops];
}

/**
 * @param {Plot} plot
 * @param {HTMLElement} tip
 * @returns {uPlot.Options}
 */
function options(plot, tip) {
  const { buckets, lines } = plot;
  const axis = {
    font: FONT,
    stroke: () => colour("--muted"),
    grid: { stroke: () => colour("--grid"), width: 1 },
    ticks: { show: false },
  };
  return {
    width: 600,
    height: HEIGHT,
    padding: [12, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: true, setScale: !buckets, dist: 4 } },
    scales: {
      x: buckets ? { range: [buckets.from, buckets.to] } : { time: plot.isTime },
      y: { range: (_, least, most) => uPlot.rangeNum(Math.min(0, least), Math.max(0, most), 0.05, true) },
    },
    axes: [
      { ...axis, space: 90, size: 44, ...(plot.isTime && { values: TIME_TICKS }) },
      { ...axis, space: 44, size: 84, values: (_, ticks) => ticks.map(plot.format) },
    ],
    series: [{}, ...lines.map((line) => series(line, Boolean(buckets)))],
    bands: buckets ? lines.slice(1).map((_, index) => ({ series: [index + 2, index + 1] })) : [],
    hooks: {
      setCursor: [(drawing) => describe(drawing, plot, tip)],
      setSelect: [
        (drawing) => {
          const { left, width } = drawing.select;
          if (width > 0) {
            buckets?.zoom(drawing.posToVal(left, "x"), drawing.posToVal(left + width, "x"));
          }
        },
      ],
    },
  };
}

/**
 * @param {Line} line
 * @param {boolean} isStacked
 * @returns {uPlot.Series}
 */
function series(line, isStacked) {
  const paint = () => colour(line.colour);
  return isStacked
    ? { fill: paint, width: 0, points: { show: false }, paths: uPlot.paths.stepped?.({ align: 1 }) }
    : { stroke: paint, width: 1.5, spanGaps: true };
}

/**
 * Shows the values under the pointer.
 * @param {uPlot} drawing
 * @param {Plot} plot
 * @param {HTMLElement} tip
 */
function describe(drawing, plot, tip) {
  const { left = -1, idx } = drawing.cursor;
  const pointed = drawing.posToVal(left, "x");
  const index = plot.buckets ? plot.xs.findLastIndex((x) => x <= pointed) : (idx ?? -1);
  const x = plot.xs[index];
  tip.hidden = left < 0 || x === undefined;
  if (x === undefined) {
    return;
  }
  const rows = plot.lines.map((line) => {
    const value = line.values[index];
    const text = typeof value === "number" ? plot.format(value) : "–";
    return element("div", {}, swatch(line.colour), element("span", {}, line.label), element("b", {}, text));
  });
  tip.replaceChildren(element("strong", {}, plot.isTime ? moment(x) : String(x)), ...rows);
  const isLeftHalf = left < drawing.over.clientWidth / 2;
  tip.style.left = `${isLeftHalf ? left + 14 : left - 14 - tip.offsetWidth}px`;
}

/** A bar as wide as this part of its place. */
export function bar(/** @type {number} */ part) {
  const made = element("span", { class: "bar" });
  made.style.width = `${100 * Math.max(0, Math.min(1, part || 0))}%`;
  return made;
}
