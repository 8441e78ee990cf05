import { post, request } from "../api.js";

/**
 * @typedef {{ name: string, type: string, description: string }} Dimension
 * @typedef {object} Dataset
 * @property {string} id
 * @property {string} name
 * @property {string} timeField
 * @property {boolean} hasFlows
 * @property {string[]} measures
 * @property {string} counter
 * @property {Dimension[]} dimensions
 *
 * @typedef {{ from: string | null, to: string | null, records: string }} Extent
 * @typedef {{ key: (string | null)[] | null, total: string, rates: number[] }} Series
 * @typedef {{ total: string, peak: number | null, percentile: number | null }} Whole
 * @typedef {{ start: string, step: number, series: Series[], all: Whole }} TimeSeries
 *
 * @typedef {{ message: string, extensions: { code: string } }} Failure
 *
 * @typedef {object} Answers the data of each operation in queries.graphql
 * @property {{ now: string, datasets: Dataset[] }} Datasets
 * @property {{ extent: Extent }} Extent
 * @property {{ traffic: { timeSeries: TimeSeries } }} Chart
 * @property {{ traffic: { top: { key: (string | null)[], sum: string }[] } }} Top
 * @property {{ traffic: { conversations: { a: string, b: string, total: string }[] } }} Conversations
 */

/** @type {string | undefined} */
let query;

/**
 * @template {keyof Answers} Operation
 * @param {Operation} operationName
 * @param {object} variables
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Operation] & { notices: string[] }>}
 */
export async function ask(operationName, variables, signal) {
  query ??= await (await request("console/explorer/queries.graphql", { signal })).text();
  const response = await post("graphql/ipflow", { query, operationName, variables }, signal);
  /** @type {{ data: Answers[Operation], errors?: Failure[], extensions: { notices: string[] } }} */
  const { data, errors, extensions } = await response.json();
  if (errors) {
    throw new Error(errors.map(({ message }) => message).join("\n"), { cause: errors[0]?.extensions.code });
  }
  return { ...data, notices: extensions.notices };
}
