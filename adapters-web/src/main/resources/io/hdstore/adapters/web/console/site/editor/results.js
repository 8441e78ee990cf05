import { post } from "../api.js";
import { button, element, icon, redraw, segments } from "../dom.js";
import { counted, duration, exact } from "../format.js";
import { empty, failure, notices } from "../states.js";
import { grid } from "./grid.js";
import { resultChart } from "./result-chart.js";

const FORMS = ["Table", "Chart"].map((label) => ({ value: label, label }));

/**
 * @param {string} sql
 * @param {import("./answer.js").Answer} answer
 * @param {number} elapsed in seconds
 * @param {AbortSignal} signal
 */
export function results(sql, answer, elapsed, signal) {
  if (answer.columns.length === 0) {
    return [empty("Done", element("p", {}, "A setting lasts for one run, so put it before a query."))];
  }
  const { stats, rows } = answer;
  const count = counted(rows.length, "row");
  const cut = stats ? [] : [`These are the first ${count}. The CSV download has all of them.`];
  const messages = element("div", {}, ...notices([...cut, ...answer.notices]));
  const switcher = element("div");
  const body = element("div");
  const showAs = (/** @type {string} */ form) => {
    redraw(switcher, segments(FORMS, form, showAs));
    body.replaceChildren(...(form === "Chart" ? resultChart(answer, signal) : [grid(answer)]));
  };
  showAs("Table");
  const save = button(
    {},
    async () => {
      save.disabled = true;
      await download(sql, signal).catch((error) => messages.append(failure(error)));
      save.disabled = false;
    },
    icon("download"),
    "Download CSV",
  );
  const summary = element(
    "h2",
    { role: "status" },
    count,
    element("span", { class: "muted" }, ` in ${duration(elapsed)}`),
  );
  return [
    element("header", {}, summary, switcher, save),
    messages,
    body,
    ...(stats?.blocks ? [pruning(stats)] : []),
  ];
}

/** The service writes the file, so it is whole, and safe to open in a spreadsheet. */
async function download(/** @type {string} */ sql, /** @type {AbortSignal} */ signal) {
  const response = await post("v1/query", { sql }, signal, "text/csv");
  const text = await response.blob().catch((cause) => {
    throw new Error("The statement failed before the file was complete.", { cause });
  });
  // Without a byte order mark, Excel does not take the file for UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  element("a", { href, download: "result.csv" }).click();
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
}

/** What became of the blocks, as a bar and in words. */
function pruning(/** @type {import("../api.js").Stats} */ stats) {
  /** @type {[number, string, string][]} */
  const fates = [
    [stats.skipped_by_window, "outside the window", "skipped"],
    [stats.skipped_by_bounds, "skipped by bounds", "skipped"],
    [stats.skipped_by_values, "skipped by value counts", "skipped"],
    [stats.skipped_by_bloom, "skipped by Bloom filters", "skipped"],
    [stats.skipped_by_limit, "skipped by the limit", "skipped"],
    [stats.summarized, "answered from summaries", "summarized"],
    [stats.scanned, `scanned, with ${counted(stats.rows_scanned, "row")}`, "scanned"],
  ];
  const met = fates.filter(([count]) => count > 0);
  const parts = met.map(([count, , kind]) => {
    const part = element("span", { class: kind });
    part.style.flexGrow = String(count);
    return part;
  });
  return element(
    "footer",
    { class: "pruning" },
    element("b", {}, counted(stats.blocks, "block")),
    element("span", { class: "meter" }, ...parts),
    ...met.map(([count, words, kind]) =>
      element("span", {}, element("span", { class: `swatch ${kind}` }), `${exact(count)} ${words}`),
    ),
  );
}
