import { rowsOf, schemas } from "../api.js";
import { element } from "../dom.js";
import { duration, exact, moment } from "../format.js";
import { link } from "../route.js";
import { empty } from "../states.js";
import { badge, card, group, heading, table } from "./parts.js";

const SILENT_SECONDS = 300;
const SKEWED_SECONDS = 30;

const STATEMENT = `
  SELECT {address: exporter::VARCHAR, format: format, seen: epoch(last_seen),
          silence: epoch(now()) - epoch(last_seen), flows: flows, datagrams: datagrams, lostFlows: lost_flows,
          lostDatagrams: lost_datagrams, drops: drops, undecoded: bad_datagrams + undecoded_sets,
          skew: clock_skew, sampling: sampling_rate}
  FROM exporters ORDER BY exporter`;

/**
 * @typedef {object} Exporter
 * @property {string | null} address
 * @property {string | null} format
 * @property {number} seen
 * @property {number} silence
 * @property {number} flows
 * @property {number} datagrams
 * @property {number} lostFlows
 * @property {number} lostDatagrams
 * @property {number} drops
 * @property {number} undecoded
 * @property {number | null} skew
 * @property {number | null} sampling
 */

/** @type {import("./parts.js").Column<Exporter>[]} */
const COLUMNS = [
  { title: "Exporter", cell: trafficLink },
  { title: "State", cell: state },
  { title: "Format", cell: ({ format }) => format },
  { title: "Last seen", cell: ({ seen }) => moment(seen) },
  { title: "Flows", isNumber: true, cell: ({ flows }) => exact(flows) },
  { title: "Datagrams", isNumber: true, cell: ({ datagrams }) => exact(datagrams) },
  { title: "Sampling", isNumber: true, cell: ({ sampling }) => (sampling ? `1 in ${exact(sampling)}` : "") },
];

/** @type {import("../main.js").Page} */
export async function show(main, _parameters, signal) {
  const hasHistory = (await schemas(signal)).some(({ id }) => id === "exporter_history");
  /** @type {[Exporter][]} */
  const rows = hasHistory ? await rowsOf(STATEMENT, signal) : [];
  const nobody = empty(
    "No exporter has been heard from",
    element(
      "p",
      {},
      "Start the collector, and send it NetFlow, IPFIX or sFlow on UDP port 2055, 4739 or 6343.",
    ),
    element("pre", {}, "hdstore serve --collect"),
  );
  main.replaceChildren(
    heading("Exporters", "The devices that send flows to the collector."),
    card(rows.length ? table(rows.flat(), COLUMNS) : nobody),
  );
}

/** @param {Exporter} exporter */
function trafficLink({ address }) {
  const where = JSON.stringify(["exporter", "IN", address]);
  return address
    ? element("a", { href: link("explore", { dataset: "ipflow", where }) }, address)
    : "All others";
}

/** @param {Exporter} exporter */
function state({ silence, skew, lostFlows, lostDatagrams, drops, undecoded }) {
  const counts = {
    "Flows lost": lostFlows,
    "Datagrams lost": lostDatagrams,
    "Flows dropped": drops,
    "Not decoded": undecoded,
  };
  return group(
    silence > SILENT_SECONDS ? badge(`Silent for ${duration(silence)}`, "bad") : badge("Sending", "good"),
    skew !== null &&
      Math.abs(skew) >= SKEWED_SECONDS &&
      badge(`Clock ${duration(Math.abs(skew))} ${skew > 0 ? "ahead" : "behind"}`, "warning"),
    ...Object.entries(counts).map(
      ([name, count]) => count > 0 && badge(`${name}: ${exact(count)}`, "warning"),
    ),
  );
}
