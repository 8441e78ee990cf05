import { element } from "../dom.js";
import { scaled } from "../format.js";

/** @import { Dataset } from "./traffic.js" */

/** In place of a dimension: both directions between two addresses. */
export const CONVERSATIONS = "ip_src<>ip_dst";

const NETWORKS = ["/24/64", "/16/48"];

const FLOW_NAMES = new Map(
  Object.entries({
    ip: "Either address",
    port: "Either port",
    ip_src: "Source address",
    ip_dst: "Destination address",
    port_src: "Source port",
    port_dst: "Destination port",
    proto: "Protocol",
    tcp_flags: "TCP flags",
    as_src: "Source AS",
    as_dst: "Destination AS",
    exporter: "Exporter",
    if_in: "Input interface",
    if_out: "Output interface",
    vlan_in: "Input VLAN",
    vlan_out: "Output VLAN",
    next_hop: "Next hop",
    direction: "Direction",
    action: "Action",
  }),
);

/** What people call a field. */
export function fieldName(/** @type {Dataset} */ dataset, /** @type {string} */ field) {
  return (dataset.hasFlows && FLOW_NAMES.get(field)) || field;
}

/** The field that a dimension reads, which for networks is a part of its name. */
export function fieldOf(/** @type {Dataset} */ dataset, /** @type {string} */ dimension) {
  const isField = dataset.dimensions.some(({ name }) => name === dimension);
  return isField ? dimension : dimension.replace(/(\/\d+){1,2}$/, "");
}

export function dimensionChoices(/** @type {Dataset} */ dataset) {
  const choices = dataset.dimensions
    .filter(({ name }) => name !== dataset.timeField)
    .flatMap(({ name, type }) => {
      const label = fieldName(dataset, name);
      const hasNetworks = type === "inet" && (!dataset.hasFlows || name.startsWith("ip_"));
      const networks = (hasNetworks ? NETWORKS : []).map((lengths) => ({
        value: name + lengths,
        label: `${label.replace(/ address$/, " network")} ${lengths.slice(0, 3)}`,
      }));
      return [{ value: name, label }, ...networks];
    });
  const isPlain = (/** @type {{ value: string, label: string }} */ { value, label }) => value === label;
  return dataset.hasFlows ? choices.sort((a, b) => Number(isPlain(a)) - Number(isPlain(b))) : choices;
}

/** For flows, the three that make sense to add up. */
export function measureChoices(/** @type {Dataset} */ { hasFlows, measures, counter }) {
  const usual = ["bits", "packets", counter].filter((name) => measures.includes(name));
  const capital = (/** @type {string} */ name) => name.charAt(0).toUpperCase() + name.slice(1);
  return (hasFlows && usual.length > 1 ? usual : measures).map((value) => ({
    value,
    label: usual.includes(value) ? capital(value) : value,
  }));
}

/** How to write a measure's rates and sums. Traffic flows in bits, and adds up to bytes. */
export function units(/** @type {string} */ measure) {
  const [rateUnit, sumUnit, divisor] =
    measure === "bits" ? ["bit/s", "B", 8] : measure === "bytes" ? ["B/s", "B", 1] : ["/s", "", 1];
  return {
    rate: (/** @type {number} */ value) => scaled(value, rateUnit),
    sum: (/** @type {string} */ value) => scaled(Number(value) / divisor, sumUnit),
  };
}

export function valueText(/** @type {string | null} */ value) {
  return value === null ? "(no value)" : value || "(empty)";
}

export function valueLabel(/** @type {string | null} */ value) {
  return element("span", { class: value ? "value" : "value muted" }, valueText(value));
}
