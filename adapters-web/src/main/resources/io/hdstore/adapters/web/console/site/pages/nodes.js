import { get } from "../api.js";
import { element, figures } from "../dom.js";
import { exact, moment, scaled, seconds } from "../format.js";
import { notices } from "../states.js";
import { badge, card, group, heading, table } from "./parts.js";

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {string[]} roles
 * @property {string} cluster
 * @property {string} host
 * @property {Record<string, number>} ports
 * @property {boolean} revoked
 *
 * @typedef {{ bytes: number, segments: number, free_bytes: number, problems: string[] }} Store
 * @typedef {{ version: string, started: string, doors: Record<string, string>, store?: Store }} Self
 */

/** @type {import("./parts.js").Column<Member>[]} */
const COLUMNS = [
  {
    title: "Node",
    cell: ({ name, revoked }) => group(element("b", {}, name), revoked && badge("Revoked", "bad")),
  },
  { title: "Roles", cell: ({ roles }) => group(...roles.map((role) => badge(role))) },
  { title: "Cluster", cell: ({ cluster }) => cluster || "–" },
  { title: "Host", cell: ({ host }) => host },
  {
    title: "Ports",
    cell: ({ ports }) =>
      Object.entries(ports)
        .map((entry) => entry.join(" "))
        .join(", ") || "–",
  },
];

/** @type {import("../main.js").Page} */
export async function show(main, _parameters, signal) {
  /** @type {{ nodes: Member[], self: Self }} */
  const { nodes, self } = await get("v1/nodes", signal);
  main.replaceChildren(
    heading("Nodes", nodes.length === 1 ? "One process has every role." : "The members of this deployment."),
    card(table(nodes, COLUMNS)),
    process(self),
  );
}

/** @param {Self} self */
function process({ version, started, doors, store }) {
  const stored = store && {
    Stored: scaled(store.bytes, "B"),
    Segments: exact(store.segments),
    "Free on disk": scaled(store.free_bytes, "B"),
  };
  return card(
    element("header", {}, element("h2", {}, "This process")),
    ...notices((store?.problems ?? []).map((problem) => `Storage problem: ${problem.replaceAll("_", " ")}`)),
    figures({ ...stored, Version: version, Started: moment(seconds(started)) }),
    table(Object.entries(doors), [
      { title: "Listener", cell: ([title]) => title },
      { title: "Address", cell: ([, url]) => element("code", {}, url) },
    ]),
  );
}
