import { get, request } from "../api.js";
import { button, element, redraw } from "../dom.js";
import { duration } from "../format.js";
import { empty, failure } from "../states.js";
import { badge, card, heading, table } from "./parts.js";

const POLL_MILLISECONDS = 1000;

/** @typedef {{ id: number, user: string, door: string, statement: string, elapsed_ms: number }} Query */

/** @type {import("../main.js").Page} */
export async function show(main, _parameters, signal) {
  const place = card();
  main.replaceChildren(
    heading("Running queries", "Your statements on every door, updated each second."),
    place,
  );
  while (!signal.aborted) {
    redraw(place, await listing(signal).catch((error) => failure(error)));
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/** @param {AbortSignal} signal */
async function listing(signal) {
  /** @type {{ user: string, queries: Query[] }} */
  const { user, queries } = await get("v1/queries", signal);
  if (queries.length === 0) {
    return empty(
      "Nothing is running",
      element("p", {}, `Statements of the user ${user} show here while they run.`),
    );
  }
  return table(queries, [
    { title: "ID", isNumber: true, cell: ({ id }) => String(id) },
    { title: "User", cell: (query) => query.user },
    { title: "Door", cell: ({ door }) => badge(door) },
    { title: "Statement", cell: ({ statement }) => element("pre", {}, statement) },
    { title: "Elapsed", isNumber: true, cell: (query) => duration(query.elapsed_ms / 1000) },
    { title: "Action", isNumber: true, cell: ({ id }) => cancelButton(id, signal) },
  ]);
}

/**
 * A query that could not be cancelled has either ended, or is still in the next listing.
 * @param {number} id
 * @param {AbortSignal} signal
 */
function cancelButton(id, signal) {
  const cancel = () => {
    made.textContent = "Cancelling…";
    request(`v1/queries/${id}`, { method: "DELETE", signal }).catch(() =>
      made.replaceChildren("Not cancelled"),
    );
  };
  const made = button({ "aria-label": `Cancel query ${id}` }, cancel, "Cancel");
  return made;
}
