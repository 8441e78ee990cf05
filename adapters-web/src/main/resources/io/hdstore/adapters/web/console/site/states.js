import { button, element } from "./dom.js";
import { refresh } from "./route.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} advice
 */
export function empty(title, ...advice) {
  return element("div", { class: "state" }, element("strong", {}, title), ...advice);
}

/**
 * @param {unknown} error
 * @param {() => void} [retry]
 */
export function failure(error, retry) {
  return element(
    "div",
    { class: "state failure", role: "alert" },
    element("strong", {}, "That did not work"),
    element("pre", {}, error instanceof Error ? error.message : String(error)),
    retry && button({}, retry, "Try again"),
  );
}

/** @param {string[]} texts */
export function notices(texts) {
  return texts.map((text) => element("p", { class: "notice", role: "status" }, text));
}

/**
 * Marks a place as busy until its content is ready. What it holds stays in view meanwhile.
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 * @param {() => Promise<Node[]>} content
 */
export async function fill(place, signal, content) {
  place.ariaBusy = "true";
  const nodes = await content().catch((error) => [failure(error, refresh)]);
  if (!signal.aborted) {
    place.replaceChildren(...nodes);
    place.ariaBusy = "false";
  }
}
