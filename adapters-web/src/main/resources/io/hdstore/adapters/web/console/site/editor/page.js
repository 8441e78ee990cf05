import { post, schemas } from "../api.js";
import { button, element, icon } from "../dom.js";
import { link } from "../route.js";
import { empty, failure, fill } from "../states.js";
import { createEditor } from "./ace.js";
import { readAnswer } from "./answer.js";
import { results } from "./results.js";
import { firstStatement, schemaList } from "./schema-list.js";

const DRAFT = "hdstore.sql";

/**
 * A statement in the URL is shown and never run, as anyone can send a link.
 * @type {import("../main.js").Page}
 */
export async function show(main, parameters, signal) {
  const datasets = await schemas(signal);
  const text = parameters.get("q") ?? sessionStorage.getItem(DRAFT) ?? firstStatement(datasets);
  const frame = element("div", { class: "editor" });
  const editor = await createEditor(frame, text, datasets, run);
  signal.throwIfAborted();
  signal.addEventListener("abort", () => {
    sessionStorage.setItem(DRAFT, editor.getValue());
    editor.destroy();
  });

  let attempt = new AbortController();
  const output = element("div", { class: "place" }, empty("Run a statement to see its result"));
  const stop = button({ hidden: true }, cancel, "Cancel");

  async function run() {
    attempt.abort();
    attempt = new AbortController();
    const running = AbortSignal.any([signal, attempt.signal]);
    const sql = editor.getSelectedText() || editor.getValue();
    history.replaceState(null, "", link("sql", { q: editor.getValue() }));
    stop.hidden = false;
    await fill(output, running, () => answer(sql, running).catch((error) => [failure(error)]));
    stop.hidden ||= !running.aborted;
  }

  function cancel() {
    attempt.abort();
    stop.hidden = true;
    output.ariaBusy = "false";
    output.replaceChildren(empty("The statement was cancelled"));
  }

  const insert = (/** @type {string} */ name) => {
    editor.insert(name);
    editor.focus();
  };
  const actions = element(
    "header",
    {},
    button({ class: "primary" }, run, icon("run"), "Run"),
    stop,
    element("span", { class: "muted" }, "Ctrl+Enter runs, Ctrl+Space completes, Esc and then Tab leaves."),
  );
  main.replaceChildren(
    element("div", { class: "toolbar" }, element("h1", {}, "SQL")),
    element(
      "div",
      { class: "workbench" },
      element("section", { class: "card statement" }, frame, actions),
      element("section", { class: "card output" }, output),
      schemaList(datasets, insert),
    ),
  );
  editor.focus();
}

/**
 * @param {string} sql
 * @param {AbortSignal} signal
 */
async function answer(sql, signal) {
  const began = performance.now();
  const read = await readAnswer(await post("v1/query", { sql }, signal));
  return results(sql, read, (performance.now() - began) / 1000, signal);
}
