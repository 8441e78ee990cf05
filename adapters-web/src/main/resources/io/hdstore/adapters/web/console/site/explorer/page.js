import { element, redraw } from "../dom.js";
import { seconds } from "../format.js";
import { empty, fill, notices } from "../states.js";
import { filterBar } from "./filters.js";
import { chartControls, overTime } from "./over-time.js";
import { panelControl, ranking } from "./panels.js";
import { toolbar } from "./toolbar.js";
import { ask } from "./traffic.js";
import { View } from "./view.js";

/** @type {import("../main.js").Page} */
export async function show(main, parameters, signal) {
  const { now, datasets } = await ask("Datasets", {}, signal);
  const dataset = choose(datasets, parameters.get("dataset"));
  if (!dataset) {
    main.replaceChildren(welcome());
    return;
  }
  // A policy that limits a user's windows forbids this question, and the explorer works without it.
  const { extent } = await ask("Extent", { dataset: dataset.id }, signal).catch((error) =>
    error.cause === "forbidden" ? { extent: null } : Promise.reject(error),
  );
  const view = new View(parameters, dataset, extent, Math.floor(seconds(now)) + 1);

  // The places of the last view keep their content until the new one has arrived.
  const place = (/** @type {string} */ id) =>
    document.getElementById(id) ?? element("div", { id, class: "place" });
  const messages = element("div");
  const chartPlace = place("over-time");
  const panels = view.panels.map((dimension, index) => ({ dimension, index, place: place(`top-${index}`) }));
  redraw(
    main,
    toolbar(view, datasets),
    filterBar(view),
    messages,
    element("section", { class: "card" }, chartControls(view), chartPlace),
    element(
      "div",
      { class: "panels" },
      ...panels.map((panel) =>
        element("section", { class: "card" }, panelControl(view, panel.index), panel.place),
      ),
    ),
  );

  const answer = ask("Chart", { ...view.selection, by: view.by ? [view.by] : [] }, signal);
  const total = answer.then(({ traffic }) => Number(traffic.timeSeries.all.total)).catch(() => Number.NaN);
  await Promise.all([
    fill(chartPlace, signal, async () => {
      const { traffic, notices: texts } = await answer;
      messages.replaceChildren(...notices(texts));
      return overTime(view, traffic.timeSeries, signal);
    }),
    ...panels.map((panel) => fill(panel.place, signal, () => ranking(view, panel.dimension, total, signal))),
  ]);
}

/**
 * @param {import("./traffic.js").Dataset[]} datasets
 * @param {string | null} id
 */
function choose(datasets, id) {
  const named = datasets.find((dataset) => dataset.id === (id ?? "ipflow"));
  if (id !== null && !named) {
    throw new Error(`There is no dataset "${id}" with a time index.`);
  }
  return named ?? datasets.find(({ hasFlows }) => hasFlows) ?? datasets[0];
}

function welcome() {
  return element(
    "section",
    { class: "card" },
    empty(
      "There is nothing to explore yet",
      element("p", {}, "Load a file, or point your routers' NetFlow, IPFIX or sFlow at the collector."),
      element("pre", {}, "hdstore load flows flows.csv\nhdstore serve --collect"),
    ),
  );
}
