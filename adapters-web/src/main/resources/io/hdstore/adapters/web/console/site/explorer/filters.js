import { button, element, icon, iconButton, popup, select } from "../dom.js";
import { fieldName, fieldOf, valueLabel, valueText } from "./names.js";

/** @import { View } from "./view.js" */

const TESTS = new Map(
  Object.entries({
    IN: "is",
    NOT_IN: "is not",
    GE: "is at least",
    LE: "is at most",
    CONTAINS: "contains",
  }),
);

/** @param {View} view */
export function filterBar(view) {
  const chips = view.filters.map((filter) => {
    const words = `${fieldName(view.dataset, filter.field)} ${TESTS.get(filter.test) ?? filter.test} `;
    const remove = () => view.showFilters(view.filters.filter((other) => other !== filter));
    return element(
      "span",
      { class: filter.test === "NOT_IN" ? "chip excluding" : "chip" },
      element("span", {}, words),
      valueLabel(filter.value),
      iconButton("remove", `Remove the filter ${words}${valueText(filter.value)}`, remove),
    );
  });
  return element(
    "div",
    { class: "filters" },
    filterForm(view),
    ...chips,
    chips.length > 1 && button({ class: "quiet" }, () => view.showFilters([]), "Clear all"),
    chips.length === 0 &&
      element("span", { class: "muted" }, "Click any value to filter on it. Drag across the chart to zoom."),
  );
}

/**
 * The buttons that keep, and leave out, the records with a value.
 * @param {View} view
 * @param {string} dimension
 * @param {string | null} value
 * @param {import("../dom.js").Child[]} face
 */
export function valueButtons(view, dimension, value, ...face) {
  const field = fieldOf(view.dataset, dimension);
  const text = valueText(value);
  return [
    button(
      { class: "keep", title: `Show only ${text}` },
      () => view.narrow([{ field, test: "IN", value }]),
      ...face,
    ),
    iconButton("exclude", `Exclude ${text}`, () => view.narrow([{ field, test: "NOT_IN", value }])),
  ];
}

/** @param {View} view */
function filterForm(view) {
  const { dataset } = view;
  const names = dataset.dimensions.map(({ name }) => name).filter((name) => name !== dataset.timeField);
  const ends = ["ip", "port"].filter(
    (name) => names.includes(`${name}_src`) && names.includes(`${name}_dst`),
  );
  const fields = [...new Set([...ends, ...names])].map((value) => ({
    value,
    label: fieldName(dataset, value),
  }));
  const field = select("Field", fields, fields[0]?.value ?? dataset.timeField);
  const test = select(
    "Test",
    [...TESTS].map(([value, label]) => ({ value, label })),
    "IN",
  );
  const placeholder = dataset.hasFlows ? "10.0.0.0/8, 443 or tcp" : "";
  const value = element("input", { required: true, autofocus: true, spellcheck: "false", placeholder });
  const form = element(
    "form",
    {},
    element(
      "div",
      { class: "fields" },
      element("label", {}, "Field", field),
      element("label", {}, "Test", test),
      element("label", {}, "Value", value),
      element("button", { class: "primary" }, "Apply"),
    ),
  );
  return popup("Add a filter", [icon("add"), "Filter"], form, () =>
    view.narrow([{ field: field.value, test: test.value, value: value.value.trim() }]),
  );
}
