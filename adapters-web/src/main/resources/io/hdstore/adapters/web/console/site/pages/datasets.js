import { quoted, rowsOf, schemas } from "../api.js";
import { element } from "../dom.js";
import { sampleStatement } from "../editor/schema-list.js";
import { ask } from "../explorer/traffic.js";
import { exact, period, seconds } from "../format.js";
import { link } from "../route.js";
import { empty } from "../states.js";
import { badge, card, group, heading, table } from "./parts.js";

/**
 * @import { Field, Schema } from "../api.js"
 * @typedef {{ schema: Schema, records: string, span: string }} Summary
 */

/** @type {import("../main.js").Page} */
export async function show(main, parameters, signal) {
  const datasets = await schemas(signal);
  const summaries = [];
  for (const schema of datasets) {
    summaries.push(await summarize(schema, signal));
  }
  signal.throwIfAborted();
  const chosen = datasets.find(({ id }) => id === parameters.get("id"));
  const advice = element("pre", {}, "hdstore load flows flows.csv");
  main.replaceChildren(
    heading("Datasets", "Each is a table in SQL. Choose one to see its fields."),
    card(datasets.length ? overview(summaries) : empty("There are no datasets yet", advice)),
    ...(chosen ? [fields(chosen)] : []),
  );
}

/**
 * One dataset that cannot be read does not hide the others.
 * @param {Schema} schema
 * @param {AbortSignal} signal
 * @returns {Promise<Summary>}
 */
async function summarize(schema, signal) {
  try {
    if (!schema.time_index_field) {
      /** @type {[string][]} */
      const [row] = await rowsOf(`SELECT count(*)::VARCHAR FROM ${quoted(schema.id)}`, signal);
      return { schema, records: exact(row?.[0] ?? 0), span: "" };
    }
    const { from, to, records } = (await ask("Extent", { dataset: schema.id }, signal)).extent;
    return { schema, records: exact(records), span: from && to ? period(seconds(from), seconds(to)) : "" };
  } catch (error) {
    return { schema, records: "", span: error instanceof Error ? error.message : "" };
  }
}

/** @param {Summary[]} summaries */
function overview(summaries) {
  const name = (/** @type {Summary} */ { schema: { id, name, lookup } }) =>
    group(
      element("a", { href: link("datasets", { id }) }, id),
      name !== id && name,
      lookup && badge("lookup"),
    );
  const actions = (/** @type {Summary} */ { schema }) =>
    group(
      schema.time_index_field !== undefined &&
        element("a", { href: link("explore", { dataset: schema.id }) }, "Explore"),
      element("a", { href: link("sql", { q: sampleStatement(schema) }) }, "Query"),
    );
  return table(summaries, [
    { title: "Dataset", cell: name },
    { title: "Records", isNumber: true, cell: ({ records }) => records },
    { title: "Fields", isNumber: true, cell: ({ schema }) => String(schema.fields.length) },
    { title: "Time span", cell: ({ span }) => span },
    { title: "Open", isNumber: true, cell: actions },
  ]);
}

/** @param {Schema} schema */
function fields(schema) {
  const traits = (/** @type {Field} */ field) =>
    group(
      field.array ? `${field.array.type}[]` : field.type,
      field.name === schema.time_index_field && badge("time index", "good"),
      field.enum !== undefined && badge("enumeration"),
      field.time_reference && badge("relative time"),
      field.nullable && badge("nullable"),
    );
  return card(
    element("header", {}, element("h2", {}, `Fields of ${schema.id}`)),
    table(schema.fields, [
      { title: "Field", cell: ({ name }) => element("code", {}, name) },
      { title: "Type", cell: traits },
      { title: "Description", cell: ({ purpose }) => purpose },
    ]),
  );
}
