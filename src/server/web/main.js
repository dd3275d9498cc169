import { ApiError, changeToken, followOtherTabs, learnAccess, show } from "./api.js";
import { dashboardView } from "./dashboard.js";
import { append, button, byId, copy, el, guarded, messageOf } from "./dom.js";
import { failureView } from "./failure.js";
import { acceptLogs, pasteView, matchView } from "./paste.js";
import { emptyState } from "./parts.js";
import { historyEntry, saveScroll, restoreScroll, reveal } from "./scroll.js";
import { entryView, fixView, reportView } from "./report.js";
import { currentRoute, go, href, refresh } from "./router.js";
import { searchView } from "./search.js";

/**
 * @param {string} id
 * @param {Record<string, string>} query
 */
async function itemView(id, query) {
  /** @type {Failure | StoredReport | StoredFix | Entry} */
  const item = await show(id, { offset: query.offset, limit: 20 });
  if (item.type === "failure") return failureView(item, Number(query.offset ?? 0), 20);
  if (item.type === "report") return reportView(item);
  return item.type === "fix" ? fixView(item) : entryView(item);
}

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @returns {Promise<View>}
 */
async function viewAt(path, query) {
  if (path === "") return pasteView();
  if (path === "failures") return dashboardView(query);
  if (path === "search") return searchView(query);
  await learnAccess();
  if (path === "match") return matchView(query);
  if (path.startsWith("show/")) return itemView(decodeURIComponent(path.slice("show/".length)), query);
  throw new ApiError(404, "there is no such page");
}

/**
 * @param {unknown} error
 * @returns {View}
 */
function errorView(error) {
  const status = error instanceof ApiError ? error.status : 0;
  const retry = button("Try again", () => refresh(), "primary");
  const elsewhere = [
    el("a", { class: "button primary", href: href("search") }, "Search"),
    el("a", { class: "button", href: href("") }, "Match a log"),
  ];
  const title = { 401: "You need a token", 404: "Not found" }[status] ?? "That did not work";
  const next =
    status === 401
      ? button("Enter a token", changeToken, "primary")
      : status === 400 || status === 404
        ? elsewhere
        : retry;
  return { title, content: emptyState(el("h1", "", title), messageOf(error), next) };
}

let latestDraw = 0;
let shownPath = "";
let shownEntry = "";

function saveShownScroll() {
  if (shownEntry && byId("view").firstChild) saveScroll(shownEntry);
}

/** @param {string} [changed] The id of a fix to bring into sight. */
async function draw(changed) {
  const thisDraw = ++latestDraw;
  const entry = historyEntry();
  const main = byId("view");
  const { path, query } = currentRoute();
  main.setAttribute("aria-busy", "true");
  const view = await viewAt(path, query).catch(errorView);
  if (thisDraw !== latestDraw) return;

  const focusedName = path === shownPath && main.querySelector(":focus")?.getAttribute("name");
  saveShownScroll();
  [shownPath, shownEntry] = [path, entry];
  document.title = `${view.title} · dejafail`;
  main.replaceChildren();
  append(main, view.content);
  main.removeAttribute("aria-busy");
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.getAttribute("data-view") === (path || "match") ? "page" : null;
  }
  const focus = main.querySelector(focusedName ? `[name="${focusedName}"]` : "[autofocus]");
  (focus instanceof HTMLElement ? focus : main).focus({ preventScroll: true });
  restoreScroll(entry);
  const card = changed && main.querySelector(`[data-id="${CSS.escape(changed)}"]`);
  if (card instanceof HTMLElement) reveal(card);
}

function copyLink() {
  const caveat = currentRoute().query.inexact ? " It holds a part of the log, which gives a different answer." : "";
  return copy(location.href, `Link copied.${caveat}`);
}

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const box = document.querySelector("input[type=search]");
  if (box instanceof HTMLInputElement) {
    box.select();
    box.focus();
  } else {
    go(href("search"));
  }
}

byId("share").onclick = guarded(copyLink);
byId("token").onclick = guarded(changeToken);
byId("skip").onclick = guarded(() => byId("view").focus());
window.addEventListener("keydown", searchOnSlash);
window.addEventListener("hashchange", () => draw());
window.addEventListener("refresh", (event) => draw(/** @type {CustomEvent} */ (event).detail));
window.addEventListener("storage", followOtherTabs);
window.addEventListener("pagehide", saveShownScroll);
acceptLogs();
draw();
