import { bar } from "../chart.js";
import { button, element, select } from "../dom.js";
import { exact } from "../format.js";
import { empty } from "../states.js";
import { valueButtons } from "./filters.js";
import { CONVERSATIONS, dimensionChoices, units, valueLabel } from "./names.js";
import { ask } from "./traffic.js";

/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {number} index
 */
export function panelControl(view, index) {
  const pairs = view.dataset.hasFlows ? [{ value: CONVERSATIONS, label: "Conversations" }] : [];
  const choices = [...pairs, ...dimensionChoices(view.dataset)];
  const choose = (/** @type {string} */ dimension) =>
    view.change({ top: view.panels.with(index, dimension) });
  return element(
    "header",
    {},
    element("h2", {}, "Top"),
    select(`Dimension of list ${index + 1}`, choices, view.panels[index] ?? "", choose),
  );
}

/**
 * The greatest groups, each with its share.
 * @param {View} view
 * @param {string} dimension
 * @param {Promise<number>} total NaN if it is not known
 * @param {AbortSignal} signal
 */
export async function ranking(view, dimension, total, signal) {
  const rows = await (dimension === CONVERSATIONS
    ? conversations(view, signal)
    : groups(view, dimension, signal));
  const whole = await total;
  const greatest = Number(rows[0]?.sum);
  const items = rows.map(({ sum, controls }) => {
    const share = (100 * Number(sum)) / whole;
    return element(
      "li",
      {},
      bar(Number(sum) / greatest),
      ...controls,
      element("b", { title: `${exact(sum)} ${view.measure}` }, units(view.measure).sum(sum)),
      element("span", { class: "share" }, Number.isFinite(share) ? `${share.toFixed(1)}%` : ""),
    );
  });
  return [items.length ? element("ol", { class: "ranking" }, ...items) : empty("No records")];
}

/**
 * @param {View} view
 * @param {string} dimension
 * @param {AbortSignal} signal
 */
async function groups(view, dimension, signal) {
  const { traffic } = await ask("Top", { ...view.selection, by: [dimension] }, signal);
  return traffic.top.map(({ key: [value = null], sum }) => ({
    sum,
    controls: valueButtons(view, dimension, value, valueLabel(value)),
  }));
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
async function conversations(view, signal) {
  const { traffic } = await ask("Conversations", view.selection, signal);
  return traffic.conversations.map(({ a, b, total }) => {
    const keep = () => view.narrow([a, b].map((value) => ({ field: "ip", test: "IN", value })));
    const pair = `${a} ↔ ${b}`;
    return {
      sum: total,
      controls: [button({ class: "keep", title: `Show only ${pair}` }, keep, valueLabel(pair))],
    };
  });
}
