import { element } from "../dom.js";
import { completer } from "./completion.js";

/** @type {Promise<void> | undefined} */
let loading;

/**
 * @param {HTMLElement} frame
 * @param {string} value
 * @param {import("../api.js").Schema[]} datasets
 * @param {() => void} run
 */
export async function createEditor(frame, value, datasets, run) {
  loading ??= loadAce();
  await loading;
  const editor = ace.edit(frame, {
    value,
    mode: "ace/mode/sql",
    minLines: 7,
    maxLines: 22,
    tabSize: 2,
    fontSize: 13,
    showPrintMargin: false,
    showFoldWidgets: false,
    displayIndentGuides: false,
    highlightActiveLine: false,
    enableKeyboardAccessibility: true,
    textInputAriaLabel: "SQL statement",
    enableBasicAutocompletion: [completer(datasets)],
    enableLiveAutocompletion: true,
    liveAutocompletionThreshold: 2,
  });
  editor.renderer.setScrollMargin(10, 10, 0, 0);
  editor.commands.addCommand({
    name: "run",
    bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter|Ctrl-Enter" },
    exec: run,
  });
  // Enter begins a new line, unless a suggestion was asked for or chosen.
  const suggestions = ace.require("ace/autocomplete").Autocomplete.for(editor);
  editor.on("change", () => {
    suggestions.autoSelect &&= suggestions.activated;
  });
  editor.navigateFileEnd();
  return editor;
}

/** Ace is large, so only this page loads it. */
async function loadAce() {
  await Promise.all([
    load(element("link", { rel: "stylesheet", href: "console/lib/ace.css" })),
    load(element("script", { src: "console/lib/ace.js" })),
  ]);
  ace.config.set("useStrictCSP", true);
  await Promise.all(
    ["sql", "tools"].map((part) => load(element("script", { src: `console/lib/ace-${part}.js` }))),
  );
}

/** @param {HTMLElement} tag */
function load(tag) {
  return new Promise((resolve, reject) => {
    tag.addEventListener("load", resolve);
    tag.addEventListener("error", () => {
      loading = undefined;
      reject(new Error("The editor could not be loaded. Is the service still running?"));
    });
    document.head.prepend(tag);
  });
}
