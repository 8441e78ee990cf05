import { element } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {string} explanation
 */
export function heading(title, explanation) {
  return element(
    "div",
    { class: "toolbar" },
    element("h1", {}, title),
    element("span", { class: "muted" }, explanation),
  );
}

/** @param {Child[]} content */
export function card(...content) {
  return element("section", { class: "card" }, ...content);
}

/**
 * @template Item
 * @typedef {{ title: string, isNumber?: boolean, cell: (item: Item) => Child }} Column
 */

/**
 * @template Item
 * @param {Item[]} items
 * @param {Column<Item>[]} columns
 */
export function table(items, columns) {
  const headings = columns.map(({ title, isNumber }) =>
    element("th", { class: isNumber && "number" }, title),
  );
  const rows = items.map((item) =>
    element(
      "tr",
      {},
      ...columns.map(({ cell, isNumber }) => element("td", { class: isNumber && "number" }, cell(item))),
    ),
  );
  return element(
    "div",
    { class: "listing" },
    element("table", {}, element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...rows)),
  );
}

/**
 * @param {string} text
 * @param {"good" | "bad" | "warning" | ""} [tone]
 */
export function badge(text, tone = "") {
  return element("span", { class: `badge ${tone}` }, text);
}

/** @param {Child[]} content */
export function group(...content) {
  return element("span", { class: "group" }, ...content);
}
