import { quoted } from "../api.js";

/** @import { Schema } from "../api.js" */

const KEYWORDS = `SELECT, DISTINCT, FROM, WHERE, GROUP BY, HAVING, ORDER BY, DESC, LIMIT, BETWEEN, LIKE,
  INTERVAL, JOIN, LEFT JOIN, USING, WITH, UNION ALL, CASE, WHEN, THEN, ELSE, NULL, FILTER, OVER, PARTITION BY,
  EXPLAIN, ANALYZE, DESCRIBE, SHOW TABLES`.split(/,\s+/);

const FUNCTIONS = `count sum avg coalesce round quantile_cont now date_trunc time_bucket to_timestamp network
  in_network lookup flow_rates has_tcp_flags tcp_flag_names ip_country ip_asn ip_as_name`.split(/\s+/);

/** DuckDB's reserved words that people also use as names. */
const RESERVED = new Set(
  `all and any array as asc at by case cast check column default desc distinct do else end false for from group
  having in is join left like limit not null offset on only or order right select show table then to true union
  using when where window with`.split(/\s+/),
);

/** A name as a statement must write it. */
export function identifier(/** @type {string} */ name) {
  return /^[a-z_]\w*$/i.test(name) && !RESERVED.has(name.toLowerCase()) ? name : quoted(name);
}

/**
 * Offers keywords, functions, datasets, and first of all the fields of the datasets that the statement names.
 * @param {Schema[]} datasets
 * @returns {import("ace-builds").Ace.Completer}
 */
export function completer(datasets) {
  return {
    getCompletions(editor, _session, _position, _prefix, callback) {
      const words = new Set(
        editor
          .getValue()
          .toLowerCase()
          .match(/[\w.-]+/g),
      );
      const named = datasets.filter(({ id }) => words.has(id.toLowerCase()));
      const fields = (named.length ? named : datasets).flatMap((dataset) => dataset.fields);
      callback(null, [
        ...fields.map(({ name, type }) => ({ value: identifier(name), meta: type, score: 3 })),
        ...datasets.map(({ id }) => ({ value: identifier(id), meta: "dataset", score: 2 })),
        ...FUNCTIONS.map((value) => ({ value, meta: "function", score: 1 })),
        ...KEYWORDS.map((value) => ({ value, meta: "keyword", score: 1 })),
      ]);
    },
  };
}
