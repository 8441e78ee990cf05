import { element } from "../dom.js";
import { cells, isNumeric } from "./answer.js";

/** As in editor.css. */
const ROW_HEIGHT = 28;
const DRAWN_ROWS = 50;
const SPARE_ROWS = 10;
const MAX_SHOWN_CHARACTERS = 2000;

/**
 * A table that holds only the rows in view, and some around them.
 * @param {import("./answer.js").Answer} answer
 */
export function grid({ columns, rows }) {
  const classes = columns.map((column) => (isNumeric(column) ? "number" : ""));
  const headings = columns.map(({ name, type }, index) =>
    element(
      "div",
      { role: "columnheader", class: classes[index], title: name },
      name,
      element("small", {}, type),
    ),
  );
  const body = element("div", { role: "rowgroup", class: "rows" });
  const frame = element(
    "div",
    { class: "grid", role: "table", tabindex: 0, "aria-label": "Result", "aria-rowcount": rows.length + 1 },
    element("div", { role: "row", class: "headings" }, element("div", { role: "columnheader" }), ...headings),
    body,
  );
  frame.style.setProperty("--columns", widths(columns, rows));
  body.style.height = `${rows.length * ROW_HEIGHT}px`;

  let drawnFrom = -1;
  const draw = () => {
    const first = Math.max(0, Math.floor(frame.scrollTop / ROW_HEIGHT / SPARE_ROWS) - 1) * SPARE_ROWS;
    if (first !== drawnFrom) {
      drawnFrom = first;
      body.style.paddingTop = `${first * ROW_HEIGHT}px`;
      body.replaceChildren(
        ...rows.slice(first, first + DRAWN_ROWS).map((row, offset) => line(row, first + offset, classes)),
      );
    }
  };
  frame.addEventListener("scroll", draw);
  draw();
  return frame;
}

/**
 * @param {string} row
 * @param {number} index
 * @param {string[]} classes
 */
function line(row, index, classes) {
  const values = cells(row).map((value, column) => {
    const isLong = value !== null && value.length > MAX_SHOWN_CHARACTERS;
    const text = isLong ? `${value.slice(0, MAX_SHOWN_CHARACTERS)}…` : (value ?? "NULL");
    const kind = `${classes[column]} ${value === null ? "null" : ""}`;
    return element("div", { role: "cell", class: kind, title: text.length > 24 && text }, text);
  });
  const number = element("div", { role: "rowheader", class: "number" }, String(index + 1));
  return element("div", { role: "row", "aria-rowindex": index + 2 }, number, ...values);
}

/**
 * Columns as wide as their first and last values need.
 * @param {import("../api.js").Column[]} columns
 * @param {string[]} rows
 */
function widths(columns, rows) {
  const sample = [...rows.slice(0, 200), ...rows.slice(-50)].map(cells);
  const most = columns.length === 1 ? 200 : 60;
  const characters = columns.map(({ name, type }, index) =>
    Math.min(most, Math.max(name.length, type.length, ...sample.map((row) => row[index]?.length ?? 4))),
  );
  return [String(rows.length).length, ...characters].map((count) => `calc(${count}ch + 26px)`).join(" ");
}
