import { button, element } from "../dom.js";
import { identifier } from "./completion.js";

/** @import { Schema } from "../api.js" */

/**
 * Each dataset's fields, which a click puts into the statement.
 * @param {Schema[]} datasets
 * @param {(name: string) => void} insert
 */
export function schemaList(datasets, insert) {
  const main = mainDataset(datasets);
  const lists = datasets.map((dataset) =>
    element(
      "details",
      { open: dataset === main },
      element("summary", {}, dataset.id),
      ...dataset.fields.map(({ name, type, purpose, enum: labels }) =>
        button(
          { title: purpose },
          () => insert(identifier(name)),
          element("span", { class: "value" }, name),
          element("span", { class: "muted" }, labels ? "enum" : type),
        ),
      ),
    ),
  );
  return element(
    "aside",
    { class: "card schemas" },
    element("header", {}, element("h2", {}, "Datasets")),
    element(
      "div",
      { class: "menu" },
      ...lists,
      lists.length === 0 && element("p", { class: "muted" }, "None yet"),
    ),
  );
}

/** What an empty editor starts with. */
export function firstStatement(/** @type {Schema[]} */ datasets) {
  const dataset = mainDataset(datasets);
  return dataset ? sampleStatement(dataset) : "SHOW TABLES";
}

export function sampleStatement(/** @type {Schema} */ dataset) {
  const order = dataset.time_index_field ? `\nORDER BY ${identifier(dataset.time_index_field)} DESC` : "";
  return `SELECT *\nFROM ${identifier(dataset.id)}${order}\nLIMIT 100`;
}

function mainDataset(/** @type {Schema[]} */ datasets) {
  return datasets.find(({ id }) => id === "ipflow") ?? datasets[0];
}
