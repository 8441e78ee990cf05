/** The page and its view are in the URL's fragment: `#/explore?by=proto`. */
export function currentRoute() {
  const [, page, query] = /^#\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { page: page || "explore", parameters: new URLSearchParams(query) };
}

/**
 * @param {string} page
 * @param {URLSearchParams | Record<string, string>} [parameters]
 */
export function link(page, parameters) {
  const query = new URLSearchParams(parameters).toString();
  return query ? `#/${page}?${query}` : `#/${page}`;
}

/** Draws the current view again. */
export function refresh() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {string} target as {@link link} makes it */
export function navigate(target) {
  if (location.hash === target) {
    refresh();
  } else {
    location.hash = target;
  }
}
