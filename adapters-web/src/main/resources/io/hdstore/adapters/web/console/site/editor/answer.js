/** @import { Column, Stats } from "../api.js" */

const MAX_ROWS = 100_000;
const MAX_CHARACTERS = 64 << 20;

/**
 * @typedef {object} Answer
 * @property {Column[]} columns
 * @property {string[]} rows each as its JSON, so that numbers keep their digits and unseen rows cost little
 * @property {string[]} notices
 * @property {Stats | null} stats null if reading stopped at the limit, before the result's end
 */

/** Follows the nesting of a JSON text, which may come in pieces. */
class Nesting {
  depth = 0;
  #isInString = false;
  #isEscaped = false;

  /** Takes the next character, and returns whether it lies outside every string. */
  step(/** @type {string} */ character) {
    if (this.#isInString) {
      this.#isInString = this.#isEscaped || character !== '"';
      this.#isEscaped = !this.#isEscaped && character === "\\";
      return false;
    }
    this.#isInString = character === '"';
    if (character === "[" || character === "{") {
      this.depth++;
    } else if (character === "]" || character === "}") {
      this.depth--;
    }
    return !this.#isInString;
  }
}

/** Takes the rows out of an answer as it streams in. They are its only arrays three levels deep. */
class Splitter {
  /** @type {string[]} */
  rows = [];
  /** The text that is not yet in `rows`. */
  pending = "";
  /** The text before the first row. */
  head = "";
  size = 0;
  #nesting = new Nesting();

  add(/** @type {string} */ piece) {
    let start = 0;
    for (let index = 0; index < piece.length; index++) {
      const character = piece.charAt(index);
      const isBare = this.#nesting.step(character);
      const opensRow = isBare && character === "[" && this.#nesting.depth === 3;
      if (opensRow) {
        this.head ||= this.pending + piece.slice(start, index);
        this.pending = "";
        start = index;
      } else if (isBare && character === "]" && this.#nesting.depth === 2) {
        this.rows.push(this.pending + piece.slice(start, index + 1));
        this.pending = "";
        start = index + 1;
      }
    }
    this.pending += piece.slice(start);
    this.size += piece.length;
  }
}

/**
 * Reads an answer of `/v1/query`. Past its limits it hangs up, which stops the query.
 * @param {Response} response
 * @returns {Promise<Answer>}
 */
export async function readAnswer(response) {
  const reader = /** @type {ReadableStream<BufferSource>} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  const parts = new Splitter();
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      parts.add(piece.value);
      if (parts.head && (parts.rows.length > MAX_ROWS || parts.size > MAX_CHARACTERS)) {
        await reader.cancel();
        const { columns } = JSON.parse(`${parts.head}]}`);
        return {
          columns,
          rows: parts.rows.slice(0, MAX_ROWS),
          notices: headerNotices(response),
          stats: null,
        };
      }
    }
    return { ...JSON.parse(parts.head + parts.pending), rows: parts.rows };
  } catch (cause) {
    // A failure after the first rows is reported at the end of the text.
    const message = /"message":("(?:[^"\\]|\\.)*")/.exec(parts.pending)?.[1];
    throw new Error(message ? JSON.parse(message) : "The result was cut off before its end.", { cause });
  }
}

/**
 * A row's values as text, or null for SQL's null.
 * @param {string} row
 * @returns {(string | null)[]}
 */
export function cells(row) {
  const nesting = new Nesting();
  const texts = [];
  let start = 1;
  for (let index = 0; index < row.length; index++) {
    const character = row.charAt(index);
    if (nesting.step(character) && (nesting.depth === 0 || (nesting.depth === 1 && character === ","))) {
      texts.push(row.slice(start, index));
      start = index + 1;
    }
  }
  return texts.map((text) => (text === "null" || text.startsWith('"') ? JSON.parse(text) : text));
}

export function isNumeric(/** @type {Column} */ { type }) {
  return /^(smallint|integer|bigint|real|double precision|numeric(\(.*\))?)$/.test(type);
}

/** The browser joins the headers with commas, and those inside a notice are encoded. */
function headerNotices(/** @type {Response} */ response) {
  return response.headers.get("Hd-Notice")?.split(", ").map(decodeURIComponent) ?? [];
}
