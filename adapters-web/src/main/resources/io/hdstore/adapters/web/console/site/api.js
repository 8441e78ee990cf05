/**
 * @typedef {{ name: string, type: string }} Column
 * @typedef {object} Stats
 * @property {number} blocks
 * @property {number} skipped_by_window
 * @property {number} skipped_by_bounds
 * @property {number} skipped_by_values
 * @property {number} skipped_by_bloom
 * @property {number} skipped_by_limit
 * @property {number} summarized
 * @property {number} scanned
 * @property {number} rows_scanned
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {boolean} [nullable]
 * @property {string} [purpose]
 * @property {string} [enum]
 * @property {{ type: string }} [array]
 * @property {object} [time_reference]
 *
 * @typedef {{ id: string, name: string, time_index_field?: string, lookup?: boolean, fields: Field[] }} Schema
 */

/**
 * @param {string} path relative to the console's page
 * @param {RequestInit} options
 */
export async function request(path, options) {
  // The page's own URL may hold a password, and fetch refuses those.
  const url = new URL(path, location.origin + location.pathname);
  const response = await fetch(url, options).catch((cause) => {
    options.signal?.throwIfAborted();
    throw new Error("The service does not answer. Is it still running?", { cause });
  });
  if (!response.ok) {
    /** @type {{ error?: { message: string } }} */
    const body = await response.json().catch(() => ({}));
    throw new Error(body.error?.message ?? `The service answered with status ${response.status}.`);
  }
  return response;
}

/**
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function get(path, signal) {
  return (await request(path, { signal })).json();
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 */
export function post(path, body, signal, accept = "application/json") {
  const headers = { "Content-Type": "application/json", Accept: accept };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @param {AbortSignal} signal */
export async function schemas(signal) {
  /** @type {{ datasets: Schema[] }} */
  const { datasets } = await get("v1/datasets", signal);
  return datasets.sort((a, b) => a.id.localeCompare(b.id));
}

/**
 * The rows of a small result, whose numbers need not be exact.
 * @template Row
 * @param {string} sql
 * @param {AbortSignal} signal
 * @returns {Promise<Row[]>}
 */
export async function rowsOf(sql, signal) {
  /** @type {{ rows: Row[] }} */
  const { rows } = await (await post("v1/query", { sql }, signal)).json();
  return rows;
}

/** @param {string} name */
export function quoted(name) {
  return `"${name.replaceAll('"', '""')}"`;
}
