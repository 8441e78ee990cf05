import { bar, chart, seriesColour, swatch } from "../chart.js";
import { element } from "../dom.js";
import { exact, scaled, seconds } from "../format.js";
import { empty, notices } from "../states.js";
import { cells, isNumeric } from "./answer.js";

const MAX_LINES = 8;
const MAX_BARS = 50;

/** Whole numbers from 2001 to 2096 are taken for Unix seconds. */
const LIKELY_SECONDS = { least: 1e9, most: 4e9 };

/** @typedef {(string | null)[]} Row */

/**
 * Lines when the first column is a time or a rising number, and otherwise bars. A text in the second column
 * splits the lines.
 * @param {import("./answer.js").Answer} answer
 * @param {AbortSignal} signal
 * @returns {Node[]}
 */
export function resultChart({ columns, rows: texts }, signal) {
  const [first, second] = columns;
  const numbers = columns.flatMap((column, index) => (index > 0 && isNumeric(column) ? [index] : []));
  const [measure] = numbers;
  if (!first || !second || measure === undefined || texts.length === 0) {
    return [
      empty(
        "Nothing to draw",
        element("p", {}, "A chart needs rows with a time or a label first, and then a number."),
      ),
    ];
  }
  const rows = texts.map(cells);
  const isDated = /^(date|timestamp|timestamptz)$/.test(first.type);
  const xs = rows.map(([x]) => (isDated ? seconds(withZone(x ?? "")) : Number(x ?? Number.NaN)));
  const isTime =
    isDated || (isNumeric(first) && xs.every((x) => x >= LIKELY_SECONDS.least && x < LIKELY_SECONDS.most));
  if (!isTime && !(isNumeric(first) && xs.every((x, index) => x >= (xs[index - 1] ?? x)))) {
    return bars(rows, measure);
  }
  /** @type {Map<string, Map<number, number>>} */
  const points = new Map();
  let hasRepeats = false;
  for (const [index, row] of rows.entries()) {
    const x = xs[index] ?? Number.NaN;
    for (const column of isNumeric(second) ? numbers : [measure]) {
      const label = (isNumeric(second) ? columns[column]?.name : row[1]) ?? "NULL";
      const line = points.get(label) ?? new Map();
      hasRepeats ||= line.has(x);
      points.set(label, line.set(x, Number(row[column] ?? Number.NaN)));
    }
  }
  if (hasRepeats) {
    return [
      empty(
        "Nothing to draw",
        element("p", {}, `Several rows have the same ${first.name}. Group by it first.`),
      ),
    ];
  }
  return lines(
    points,
    [...new Set(xs.filter(Number.isFinite))].sort((a, b) => a - b),
    isTime,
    signal,
  );
}

/**
 * @param {Map<string, Map<number, number>>} points
 * @param {number[]} xs
 * @param {boolean} isTime
 * @param {AbortSignal} signal
 */
function lines(points, xs, isTime, signal) {
  const drawn = [...points].slice(0, MAX_LINES).map(([label, line], index) => ({
    label,
    colour: seriesColour(index),
    values: xs.map((x) => line.get(x) ?? Number.NaN).map((value) => (Number.isFinite(value) ? value : null)),
  }));
  const legend = drawn.map(({ label, colour }) =>
    element(
      "li",
      {},
      element("span", { class: "keep" }, swatch(colour), element("span", { class: "value" }, label)),
    ),
  );
  return [
    ...notices(points.size > MAX_LINES ? [`These are the first ${MAX_LINES} of ${points.size} lines.`] : []),
    chart(
      { description: "The result as lines", xs, isTime, lines: drawn, format: (value) => scaled(value) },
      signal,
    ),
    element("ul", { class: "legend" }, ...legend),
  ];
}

/**
 * @param {Row[]} rows
 * @param {number} measure the column that gives the lengths; those before it give the labels
 */
function bars(rows, measure) {
  const drawn = rows.slice(0, MAX_BARS);
  const greatest = Math.max(...drawn.map((row) => Number(row[measure]) || 0));
  const items = drawn.map((row) => {
    const label = row
      .slice(0, measure)
      .map((value) => value ?? "NULL")
      .join(", ");
    return element(
      "li",
      {},
      bar(Number(row[measure]) / greatest),
      element("span", { class: "keep" }, element("span", { class: "value" }, label)),
      element("b", {}, exact(row[measure] ?? "NULL")),
    );
  });
  return [
    ...notices(rows.length > MAX_BARS ? [`These are the first ${MAX_BARS} rows.`] : []),
    element("ol", { class: "ranking" }, ...items),
  ];
}

/** A time with no zone is taken as UTC, as a date is. */
function withZone(/** @type {string} */ time) {
  return /T[\d:.]+$/.test(time) ? `${time}Z` : time;
}
