import { element, iconButton } from "./dom.js";
import { currentRoute } from "./route.js";
import { failure } from "./states.js";
import { toggleTheme } from "./theme.js";

/**
 * A page fills `main` for a route. The signal ends its requests and timers when the route changes.
 * @typedef {(main: HTMLElement, parameters: URLSearchParams, signal: AbortSignal) => Promise<void>} Page
 */

/** @type {Map<string, () => Promise<{ show: Page }>>} */
const PAGES = new Map(
  Object.entries({
    explore: () => import("./explorer/page.js"),
    sql: () => import("./editor/page.js"),
    datasets: () => import("./pages/datasets.js"),
    exporters: () => import("./pages/exporters.js"),
    nodes: () => import("./pages/nodes.js"),
    queries: () => import("./pages/queries.js"),
  }),
);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

async function render() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { page, parameters } = currentRoute();
  markLink(page);
  if (main.dataset.page !== page) {
    main.dataset.page = page;
    main.replaceChildren();
  }
  try {
    const load = PAGES.get(page);
    if (!load) {
      throw new Error(`The console has no page named "${page}".`);
    }
    const { show } = await load();
    signal.throwIfAborted();
    await show(main, parameters, signal);
  } catch (error) {
    if (!signal.aborted) {
      main.replaceChildren(element("section", { class: "card" }, failure(error, render)));
    }
  }
}

/** @param {string} page */
function markLink(page) {
  for (const link of document.querySelectorAll(".top nav a")) {
    const isCurrent = link.getAttribute("href") === `#/${page}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) {
      document.title = `${link.textContent} · hdstore`;
    }
  }
}

document.querySelector(".top")?.append(iconButton("theme", "Switch between light and dark", toggleTheme));
addEventListener("hashchange", render);
render();
