const KEY = "hdstore.theme";
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

/** Sent to the window when the colours change, for what is drawn on a canvas. */
export const THEME_EVENT = "themechange";

export function toggleTheme() {
  const chosen = root.dataset.theme === "dark" ? "light" : "dark";
  if (chosen === systemTheme()) {
    localStorage.removeItem(KEY);
  } else {
    localStorage.setItem(KEY, chosen);
  }
  apply();
}

/** @param {string} name a custom property of base.css */
export function colour(name) {
  return getComputedStyle(root).getPropertyValue(name);
}

function systemTheme() {
  return system.matches ? "dark" : "light";
}

function apply() {
  root.dataset.theme = localStorage.getItem(KEY) ?? systemTheme();
  dispatchEvent(new Event(THEME_EVENT));
}

system.addEventListener("change", apply);
apply();
