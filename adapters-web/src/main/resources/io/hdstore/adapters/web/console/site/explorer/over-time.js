import { chart, seriesColour, swatch } from "../chart.js";
import { button, element, figures, segments, select } from "../dom.js";
import { duration, period, seconds } from "../format.js";
import { empty } from "../states.js";
import { valueButtons } from "./filters.js";
import { dimensionChoices, measureChoices, units, valueLabel, valueText } from "./names.js";

/**
 * @import { TimeSeries } from "./traffic.js"
 * @import { View } from "./view.js"
 */

/** @param {View} view */
export function chartControls(view) {
  const measures = measureChoices(view.dataset);
  const choose = (/** @type {string} */ measure) => view.change({ measure });
  const fitsButtons = measures.length <= 3 && measures.some(({ value }) => value === view.measure);
  const dimensions = [{ value: "", label: "Nothing" }, ...dimensionChoices(view.dataset)];
  return element(
    "header",
    {},
    element("h2", {}, view.dataset.hasFlows ? "Traffic over time" : "Over time"),
    fitsButtons
      ? segments(measures, view.measure, choose)
      : select("Measure", measures, view.measure, choose),
    element(
      "label",
      {},
      "Stack by",
      select("Stack by", dimensions, view.by, (by) => view.change({ by })),
    ),
  );
}

/**
 * The figures, the chart and its legend.
 * @param {View} view
 * @param {TimeSeries} answer
 * @param {AbortSignal} signal
 */
export function overTime(view, answer, signal) {
  const { series, step } = answer;
  if (!series.some(({ rates }) => rates.some((rate) => rate !== 0))) {
    return [nothing(view)];
  }
  const { from, to } = view.range;
  const { rate, sum } = units(view.measure);
  const lines = series.map(({ key, rates, total }, index) => ({
    key,
    total,
    label: key ? (key.length ? valueText(key[0] ?? null) : "Everything") : "Other",
    colour: key ? seriesColour(index) : "--series-other",
    values: rates,
  }));
  const legend = lines.map(({ key, total, label, colour }) => {
    const amount = element("span", { class: "muted" }, sum(total));
    const value = key?.[0];
    return value === undefined
      ? element("li", {}, element("span", { class: "keep" }, swatch(colour), label, amount))
      : element("li", {}, ...valueButtons(view, view.by, value, swatch(colour), valueLabel(value), amount));
  });
  const plot = {
    description: `The ${view.measure} a second, ${period(from, to)}`,
    xs: series[0]?.rates.map((_, index) => Math.max(from, seconds(answer.start) + index * step)) ?? [],
    isTime: true,
    lines,
    format: rate,
    buckets: { from, to, zoom: view.showPeriod.bind(view) },
  };
  return [summary(view, answer), chart(plot, signal), element("ul", { class: "legend" }, ...legend)];
}

/**
 * @param {View} view
 * @param {TimeSeries} answer
 */
function summary(view, { all, step }) {
  const { rate, sum } = units(view.measure);
  const ofBuckets = (/** @type {number | null} */ value) => (value === null ? "–" : rate(value));
  return figures({
    Total: sum(all.total),
    Average: rate(Number(all.total) / (view.range.to - view.range.from)),
    "95th percentile": ofBuckets(all.percentile),
    Peak: ofBuckets(all.peak),
    Resolution: duration(step),
  });
}

/** @param {View} view */
function nothing(view) {
  const { stored, range, filters } = view;
  if (!stored) {
    return empty(view.isEmpty ? `${view.dataset.name} has no records yet` : "Nothing in this range");
  }
  if (filters.length > 0 && stored.from < range.to && range.from < stored.to) {
    return empty(
      "Nothing in this range passes the filters",
      button({}, () => view.showFilters([]), "Clear the filters"),
    );
  }
  return empty(
    "Nothing in this range",
    element("p", {}, `The data spans ${period(stored.from, stored.to)}.`),
    button({}, () => view.showPeriod(stored.from, stored.to), "Show all the data"),
  );
}
