import { button, element, icon, iconButton, popup, select } from "../dom.js";
import { period } from "../format.js";
import { link, navigate, refresh } from "../route.js";
import { RANGES } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {import("./traffic.js").Dataset[]} datasets
 */
export function toolbar(view, datasets) {
  const { from, to } = view.range;
  const half = Math.ceil((to - from) / 2);
  const choices = datasets.map(({ id, name }) => ({ value: id, label: name }));
  const widen = () => {
    const end = Math.max(to, Math.min(to + half, view.now));
    view.showPeriod(end - 2 * (to - from), end);
  };
  return element(
    "div",
    { class: "toolbar" },
    element("h1", {}, "Explore"),
    select("Dataset", choices, view.dataset.id, (dataset) => navigate(link("explore", { dataset }))),
    element(
      "div",
      { class: "time" },
      iconButton("earlier", "Earlier", () => view.showPeriod(from - half, to - half)),
      rangePicker(view),
      iconButton("later", "Later", () => view.showPeriod(from + half, to + half)),
      iconButton("wider", "Zoom out", widen),
      iconButton("refresh", "Refresh", refresh),
    ),
  );
}

/** @param {View} view */
function rangePicker(view) {
  const { stored, range } = view;
  const start = timeInput(range.from);
  const end = timeInput(range.to);
  const read = (/** @type {HTMLInputElement} */ input) => new Date(input.value).getTime() / 1000;
  const presets = [...RANGES].map(([length, label]) =>
    button({ "aria-pressed": String(length === range.last) }, () => view.showLast(length), label),
  );
  const form = element(
    "form",
    { class: "range" },
    element(
      "div",
      { class: "menu" },
      ...presets,
      stored && button({}, () => view.showPeriod(stored.from, stored.to), "All the data"),
    ),
    element(
      "div",
      { class: "fields" },
      element("label", {}, "From", start),
      element("label", {}, "To", end),
      element("button", { class: "primary" }, "Show this range"),
    ),
  );
  form.addEventListener("input", () =>
    end.setCustomValidity(read(end) <= read(start) ? "The end must come after the start." : ""),
  );
  const name = RANGES.get(range.last ?? 0) ?? period(range.from, range.to);
  return popup("Time range", [icon("clock"), element("span", {}, name)], form, () =>
    view.showPeriod(read(start), read(end)),
  );
}

/** @param {number} second */
function timeInput(second) {
  const offset = new Date(second * 1000).getTimezoneOffset() * 60;
  const value = new Date((second - offset) * 1000).toISOString().slice(0, 19);
  return element("input", { type: "datetime-local", step: 1, required: true, value });
}
