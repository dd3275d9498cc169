// The forms that add, edit and move a fix.

import { call, canWrite, changeToken, show, voter } from "./api.js";
import { button, el, onSubmit, toast } from "./dom.js";
import { go, hrefOf, refresh } from "./router.js";
import { draft } from "./storage.js";
import { prose } from "./text.js";

const REDACTED =
  "What looked like a secret or a user's name was removed from this fix. Check that it still reads right.";

/** @type {Set<string>} The ids of the fixes that the server redacted when this page saved them. */
const redacted = new Set();

/** @param {Fix} fix */
export function redactionNote(fix) {
  return redacted.has(fix.id) ? el("p", "note warn", REDACTED) : "";
}

/**
 * Draws the whole view again, since a badge or a verdict may depend on the fix.
 * @param {Fix} fix As the server stored it.
 */
function showSaved(fix) {
  if (fix.redacted) redacted.add(fix.id);
  else redacted.delete(fix.id);
  toast(fix.redacted ? `Saved. ${REDACTED}` : "Fix saved.");
  refresh(fix.id);
}

/**
 * @param {Fix} fix
 * @param {() => void} close
 * @param {() => void} move
 */
export function editForm(fix, close, move) {
  const typed = draft(`edit ${fix.id}`);
  const text = el("textarea", { rows: 5, required: true, "aria-label": "The fix" });
  text.value = fix.text;
  typed.attach(text);
  const cancel = () => {
    typed.drop();
    close();
  };
  const remove = async () => {
    if (!confirm("Remove this fix for everyone?")) return;
    await call("DELETE", `fixes/${fix.id}`);
    typed.drop();
    toast("Fix removed.");
    refresh();
  };
  const buttons = [
    el("button", "primary", "Save"),
    button("Cancel", cancel),
    button("Move", move),
    button("Remove", remove, "danger"),
  ];
  return onSubmit(el("form", "stack", text, el("div", "row", buttons)), async () => {
    const saved = await call("PATCH", `fixes/${fix.id}`, {}, { text: text.value });
    typed.drop();
    showSaved(saved);
  });
}

/**
 * @param {Fix} fix
 * @param {() => void} close
 */
export function moveForm(fix, close) {
  const target = el("input", { required: true, pattern: " *[Ff][0-9]+ *", placeholder: "F12" });
  const fields = [el("label", "", "The failure that it fixes", target), el("button", "primary", "Move fix")];
  const form = el("form", "stack", prose(fix.text), el("div", "fields", fields, button("Cancel", close)));
  return onSubmit(form, async () => {
    /** @type {Failure} */
    const failure = await show(target.value.trim().toUpperCase(), { limit: 1 });
    if (!confirm(`Move this fix to ${failure.id}?\n\n${failure.text.slice(0, 300)}`)) return;
    await call("POST", `fixes/${fix.id}/move`, {}, { to: failure.id });
    toast(`Fix moved to ${failure.id}.`);
    go(hrefOf(failure.id));
  });
}

/**
 * @param {object} fix
 * @param {Blob} [log] Stored with a fix that names no failure.
 * @returns {Promise<Fix>}
 */
export function addFix(fix, log) {
  const form = new FormData();
  form.append("fix", JSON.stringify(fix));
  if (log) form.append("log", log);
  return call("POST", "fixes", { voter: voter() }, log ? form : fix);
}

/**
 * @param {string} subject Names what the fix is for, so that its draft comes back there.
 * @param {(fix: object) => Promise<Fix>} save
 * @param {{open?: boolean, cause?: HTMLSelectElement | false}} options
 */
export function fixForm(subject, save, { open = false, cause = false } = {}) {
  if (!canWrite()) {
    const words = el("span", "muted", "You can only read here. Adding a fix or voting needs a write token.");
    return el("div", "row read-only", words, button("Enter a token", changeToken, "small"));
  }
  const text = el("textarea", { rows: 3, required: true, placeholder: "Put commands in `backticks` or a ``` block." });
  const standing = el(
    "select",
    "",
    el("option", { value: "reported" }, "It worked for me"),
    el("option", { value: "suggested" }, "I have not tried it"),
    el("option", { value: "failed" }, "I tried it, and it did not help"),
  );
  const url = el("input", { type: "url", placeholder: "https://" });
  const typed = draft(`add ${subject}`);
  typed.attach(text, standing, url, ...(cause ? [cause] : []));
  const form = el(
    "form",
    "card stack",
    cause && el("label", "", "For which cause?", cause),
    el("label", "", "What fixes it?", text),
    el(
      "div",
      "fields",
      el("label", "", "Did it work?", standing),
      el("label", "", "Link (optional)", url),
      el("button", "primary", "Add fix"),
    ),
  );
  const fold = open ? null : el("details", { open: typed.exists() }, el("summary", "", "Add a fix"), form);
  onSubmit(form, async () => {
    const saved = await save({ text: text.value, standing: standing.value, url: url.value });
    typed.drop();
    form.reset();
    if (fold) fold.open = false;
    showSaved(saved);
  });
  return fold ?? form;
}
