/** @typedef {Node | string | null | undefined | false} Child */

const ICONS = {
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9Z",
  earlier: "m15 6-6 6 6 6",
  later: "m9 6 6 6-6 6",
  wider: "M11 18a7 7 0 1 0 0-14 7 7 0 0 0 0 14Zm5-2 4.500 4.500M8 11h6",
  refresh: "M20 12a8 8 0 1 1-2.600-5.900L20 8.500M20 4v4.500h-4.500",
  clock: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18Zm0-14v5l3 2",
  add: "M12 5v14M5 12h14",
  remove: "m7 7 10 10M17 7 7 17",
  exclude: "M12 20a8 8 0 1 0 0-16 8 8 0 0 0 0 16ZM8.500 12h7",
  run: "M7 5v14l12-7Z",
  download: "M12 4v11m-4.500-4.500L12 15l4.500-4.500M5 20h14",
};

/**
 * The only way in which the console makes elements. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes] false leaves one out
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      made.setAttribute(name, value === true ? "" : String(value));
    }
  }
  made.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return made;
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/**
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  return button({ class: "icon-button", title: label, "aria-label": label }, action, icon(name));
}

/** @typedef {{ value: string, label: string }} Choice */

/**
 * @param {string} label
 * @param {Choice[]} choices the current value is added if they lack it
 * @param {string} current
 * @param {(value: string) => void} [action]
 */
export function select(label, choices, current, action) {
  const isListed = choices.some(({ value }) => value === current);
  const options = (isListed ? choices : [{ value: current, label: current }, ...choices]).map((choice) =>
    element("option", { value: choice.value, selected: choice.value === current }, choice.label),
  );
  const made = element("select", { "aria-label": label }, ...options);
  made.addEventListener("change", () => action?.(made.value));
  return made;
}

/**
 * A row of buttons, of which one is pressed.
 * @param {Choice[]} choices
 * @param {string} current
 * @param {(value: string) => void} action
 */
export function segments(choices, current, action) {
  return element(
    "div",
    { class: "segments", role: "group" },
    ...choices.map(({ value, label }) =>
      button({ "aria-pressed": String(value === current), "aria-label": label }, () => action(value), label),
    ),
  );
}

/** @param {Record<string, string>} named */
export function figures(named) {
  const pairs = Object.entries(named).map(([name, text]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, text)),
  );
  return element("dl", { class: "figures" }, ...pairs);
}

/**
 * A button that opens a form below it.
 * @param {string} label
 * @param {Child[]} face
 * @param {HTMLFormElement} form
 * @param {() => void} submit
 */
export function popup(label, face, form, submit) {
  const opener = element("button", { type: "button", title: label }, ...face);
  form.popover = "auto";
  opener.popoverTargetElement = form;
  form.addEventListener("beforetoggle", () => {
    const { left, bottom } = opener.getBoundingClientRect();
    form.style.setProperty("--left", `${left}px`);
    form.style.top = `${bottom + scrollY + 6}px`;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element("div", {}, opener, form);
}

/**
 * Replaces an element's content, and keeps the keyboard on the control of the same name.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...children);
  const name = focused?.getAttribute("aria-label");
  const successor = name && parent.querySelector(`[aria-label="${CSS.escape(name)}"]`);
  if (successor instanceof HTMLElement) {
    successor.focus({ preventScroll: true });
  }
}
