import { byId, messageOf } from "./dom.js";
import { queryString, refresh } from "./router.js";
import { inBrowser, randomId } from "./storage.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {Promise<boolean> | null} */
let tokenDialog = null;
/** @type {{token: string, canWrite: boolean} | null} Whether that token may write, as the server last said. */
let access = null;

function token() {
  return inBrowser.get("token");
}

/** A random id that gives this browser one vote on each fix. The server uses the token instead, if there is one. */
export function voter() {
  if (!inBrowser.get("voter")) inBrowser.set("voter", randomId());
  return inBrowser.get("voter");
}

/**
 * Resolves to whether the token was given or forgotten. Requests that are refused together share one dialog.
 * @param {string} reason
 */
function askForToken(reason) {
  tokenDialog ??= new Promise((resolve) => {
    const dialog = /** @type {HTMLDialogElement} */ (byId("token-dialog"));
    const input = /** @type {HTMLInputElement} */ (byId("token-input"));
    byId("token-reason").textContent = reason;
    byId("token-forget").hidden = !token();
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue === "use") inBrowser.set("token", input.value.trim());
      if (dialog.returnValue === "forget") inBrowser.set("token", "");
      input.value = "";
      tokenDialog = null;
      resolve(Boolean(dialog.returnValue));
    };
    dialog.showModal();
  });
  return tokenDialog;
}

/** Draws the view again. If the token was forgotten, first clears the data that was read with it. */
function showForNewToken() {
  if (!token()) byId("view").replaceChildren();
  refresh();
}

export async function changeToken() {
  if (await askForToken("")) showForNewToken();
}

/** @param {StorageEvent} event */
export function followOtherTabs(event) {
  if (event.key !== null && event.key !== inBrowser.keyOf("token")) return;
  if (tokenDialog && token()) /** @type {HTMLDialogElement} */ (byId("token-dialog")).close("given in another tab");
  else showForNewToken();
}

/**
 * @param {string} method
 * @param {string} path Below /api/v1/.
 * @param {Query} query
 * @param {Blob | object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, query = {}, body = undefined) {
  const response = await fetch(`api/v1/${path}${queryString(query)}`, {
    method,
    headers: token() ? { Authorization: `Bearer ${encodeURIComponent(token())}` } : {},
    body: body instanceof Blob || body instanceof FormData || body === undefined ? body : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, "the server did not answer; check that it is running and that you can reach it");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const error = new ApiError(response.status, answer?.error ?? `something on the way answered HTTP ${response.status}`);
  if (response.status === 403) access = null;
  if (response.status === 401 && (await askForToken(messageOf(error)))) return call(method, path, query, body);
  throw error;
}

/**
 * @param {string} id
 * @param {Query} query
 */
export function show(id, query = {}) {
  return call("GET", `show/${encodeURIComponent(id)}`, { ...query, voter: voter() });
}

/** @param {string} [project] */
export async function statistics(project) {
  /** @type {Stats} */
  const stats = await call("GET", "stats", { project });
  access = { token: token(), canWrite: stats.can_write };
  return stats;
}

/** Asks the server what the current token may do, so that canWrite() is up to date. */
export async function learnAccess() {
  if (access?.token !== token()) await statistics();
}

export function canWrite() {
  return access?.canWrite ?? false;
}
