// Saves and restores the scroll position and the open <details> of each history entry. The browser cannot do it,
// since a view is drawn only after its data has been fetched.

import { inTab, randomId } from "./storage.js";

history.scrollRestoration = "manual";

/** Names the current entry of the tab's history, also after a reload. */
export function historyEntry() {
  if (!history.state?.entry) history.replaceState({ entry: randomId() }, "");
  return /** @type {string} */ (history.state.entry);
}

/** The view's <details> elements, named by their summaries without digits. A repeated name gets a "+". */
function detailsByName() {
  /** @type {Map<string, HTMLDetailsElement>} */
  const named = new Map();
  for (const details of /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("main details"))) {
    let name = details.firstElementChild?.textContent?.replace(/\d/g, "") ?? "";
    while (named.has(name)) name += "+";
    named.set(name, details);
  }
  return named;
}

/** @param {string} entry */
export function saveScroll(entry) {
  const open = [...detailsByName()].filter(([, details]) => details.open).map(([name]) => name);
  inTab.set(`scroll ${entry}`, JSON.stringify({ top: window.scrollY, open }));
}

/** @param {string} entry */
export function restoreScroll(entry) {
  const { top = 0, open = [] } = JSON.parse(inTab.get(`scroll ${entry}`) || "{}");
  for (const [name, details] of detailsByName()) details.open ||= open.includes(name);
  window.scrollTo(0, top);
}

/** @param {HTMLElement} element */
export function reveal(element) {
  for (let details = element.closest("details"); details; details = details.parentElement?.closest("details") ?? null) {
    details.open = true;
  }
  element.focus();
}
