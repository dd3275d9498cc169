// Wraps localStorage and sessionStorage. If the storage is blocked or full, values last until the page closes.

/** @param {"localStorage" | "sessionStorage"} area */
function openStorage(area) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  /** @type {(name: string) => string} The path separates servers that share a host. */
  const keyOf = (name) => `dejafail-${name} ${location.pathname}`;
  return {
    keyOf,
    /** @param {string} name */
    get(name) {
      try {
        return unsaved.get(name) ?? window[area].getItem(keyOf(name)) ?? "";
      } catch {
        return "";
      }
    },
    /**
     * @param {string} name
     * @param {string} text Empty to forget it.
     */
    set(name, text) {
      try {
        if (text) window[area].setItem(keyOf(name), text);
        else window[area].removeItem(keyOf(name));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, text);
      }
    },
  };
}

export const inBrowser = openStorage("localStorage");
export const inTab = openStorage("sessionStorage");

export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What someone has typed and not yet sent. It outlives the form, which is built anew whenever a view is drawn.
 * @param {string} name
 */
export function draft(name) {
  const key = `draft ${name}`;
  return {
    exists: () => inTab.get(key) !== "",
    drop: () => inTab.set(key, ""),
    /** @param {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} fields */
    attach(...fields) {
      const typed = () => JSON.stringify(fields.map((field) => field.value));
      const untouched = typed();
      const saved = JSON.parse(inTab.get(key) || untouched);
      fields.forEach((field, index) => {
        field.value = saved[index] ?? field.value;
        field.addEventListener("input", () => inTab.set(key, typed() === untouched ? "" : typed()));
      });
    },
  };
}
