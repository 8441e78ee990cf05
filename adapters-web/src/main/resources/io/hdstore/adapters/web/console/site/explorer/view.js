import { seconds } from "../format.js";
import { link, navigate } from "../route.js";
import { CONVERSATIONS, dimensionChoices } from "./names.js";

/**
 * @import { Dataset, Extent } from "./traffic.js"
 * @typedef {{ field: string, test: string, value: string | null }} Filter
 */

const HOUR = 3600;
const DAY = 24 * HOUR;

/** The ranges that end now, in seconds. */
export const RANGES = new Map([
  [300, "Last 5 minutes"],
  [900, "Last 15 minutes"],
  [HOUR, "Last hour"],
  [6 * HOUR, "Last 6 hours"],
  [DAY, "Last 24 hours"],
  [7 * DAY, "Last 7 days"],
  [30 * DAY, "Last 30 days"],
]);

/** What the explorer shows. The URL holds what was chosen, and the data decides the rest. */
export class View {
  #parameters;

  /**
   * @param {URLSearchParams} parameters
   * @param {Dataset} dataset
   * @param {Extent | null} extent null if it is not known
   * @param {number} now by the service's clock
   */
  constructor(parameters, dataset, extent, now) {
    this.#parameters = parameters;
    this.dataset = dataset;
    this.now = now;
    this.isEmpty = extent?.records === "0";
    this.stored = extent?.from && extent.to ? { from: seconds(extent.from), to: seconds(extent.to) } : null;
    this.range = readRange(parameters, now) ?? defaultRange(this.stored, now);
    this.filters = parameters.getAll("where").map(readFilter);
    const fallback = dataset.measures.includes("bits") ? "bits" : dataset.counter;
    this.measure = parameters.get("measure") ?? fallback;
    const usual = usualDimensions(dataset);
    this.by = parameters.get("by") ?? usual.by;
    this.panels = parameters.has("top") ? parameters.getAll("top").slice(0, 3) : usual.panels;
  }

  /** The variables that all the view's queries share. */
  get selection() {
    const where = this.filters.map(({ field, test, value }) => ({ field, test, values: [value] }));
    const { from, to } = this.range;
    return { dataset: this.dataset.id, from, to, where, measure: this.measure };
  }

  /** Goes to the view that differs in these parameters. */
  change(/** @type {Record<string, string | string[]>} */ changes) {
    const next = new URLSearchParams(this.#parameters);
    next.set("dataset", this.dataset.id);
    for (const [name, values] of Object.entries(changes)) {
      next.delete(name);
      for (const value of [values].flat()) {
        next.append(name, value);
      }
    }
    navigate(link("explore", next));
  }

  showLast(/** @type {number} */ length) {
    this.change({ last: String(length), from: [], to: [] });
  }

  showPeriod(/** @type {number} */ from, /** @type {number} */ to) {
    const start = Math.floor(from);
    this.change({ last: [], from: String(start), to: String(Math.max(start + 1, Math.ceil(to))) });
  }

  showFilters(/** @type {Filter[]} */ filters) {
    const texts = filters.map(({ field, test, value }) => JSON.stringify([field, test, value]));
    this.change({ where: [...new Set(texts)] });
  }

  narrow(/** @type {Filter[]} */ filters) {
    this.showFilters([...this.filters, ...filters]);
  }
}

/** @typedef {{ from: number, to: number, last?: number }} Range */

/** @returns {Range | undefined} */
function readRange(/** @type {URLSearchParams} */ parameters, /** @type {number} */ now) {
  const [from, to, last] = ["from", "to", "last"].map((name) => {
    const text = parameters.get(name);
    if (text !== null && !/^-?\d{1,11}$/.test(text)) {
      throw new Error(`In this link, "${name}" must be a number of seconds, not "${text}".`);
    }
    return text === null ? undefined : Number(text);
  });
  if (from !== undefined) {
    return { from, to: to ?? now };
  }
  return last === undefined ? undefined : { from: now - last, to: now, last };
}

/**
 * Up to six hours of data that is still arriving, or else the last day that has any.
 * @param {Range | null} stored
 * @param {number} now
 * @returns {Range}
 */
function defaultRange(stored, now) {
  if (stored && (stored.to < now - 900 || stored.from > now)) {
    return { from: Math.max(stored.from, stored.to - DAY), to: stored.to };
  }
  const age = stored ? now - stored.from : HOUR;
  const last = [...RANGES.keys()].find((length) => length >= Math.min(age, 6 * HOUR)) ?? HOUR;
  return { from: now - last, to: now, last };
}

/** @returns {Filter} */
function readFilter(/** @type {string} */ text) {
  try {
    const [field, test, value] = /** @type {unknown[]} */ (JSON.parse(text));
    return { field: String(field), test: String(test), value: value === null ? null : String(value) };
  } catch (cause) {
    throw new Error(`This link has a filter that cannot be read: ${text}`, { cause });
  }
}

function usualDimensions(/** @type {Dataset} */ dataset) {
  const has = (/** @type {string} */ name) => dataset.dimensions.some((each) => each.name === name);
  if (dataset.hasFlows) {
    return {
      by: has("proto") ? "proto" : "",
      panels: ["ip_src", "ip_dst", has("port_dst") ? "port_dst" : CONVERSATIONS],
    };
  }
  const labels = dataset.dimensions.filter(({ type }) => ["text", "inet", "boolean"].includes(type));
  const names = [...labels.map(({ name }) => name), ...dimensionChoices(dataset).map(({ value }) => value)];
  return { by: labels[0]?.name ?? "", panels: [...new Set(names)].slice(0, 3) };
}
