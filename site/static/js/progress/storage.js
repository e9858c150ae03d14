// The browser's storage, kept apart for each course on a host.
// What cannot be written stays in memory, where an export still finds it.

import { el, notify, withdraw } from "../dom.js";
import { root } from "../page.js";
import { tr } from "../text.js";

const PREFIX = `bugkata ${root.pathname} `;
/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {(() => HTMLElement) | undefined} */
let rescue;

/** @param {() => HTMLElement} makeButton what to offer when storage fails */
export function offerRescue(makeButton) {
  rescue = makeButton;
}

/** @param {string} key @returns {any} null if it is absent or damaged */
export function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} kind the start of the keys wanted */
export function keys(kind) {
  const found = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) found.add(key.slice(PREFIX.length));
    }
  } catch {
    // Blocked: all that there is, is in memory.
  }
  return [...found].filter((key) => key.startsWith(kind));
}

/** @param {Record<string, unknown>} values */
export function write(values) {
  const wasFailing = unsaved.size > 0;
  for (const [key, value] of Object.entries(values)) unsaved.set(key, JSON.stringify(value));
  try {
    for (const [key, text] of unsaved) {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    }
    withdraw("storage");
  } catch {
    if (wasFailing) return;
    const text = tr("This browser's storage is full or blocked, so your latest progress lasts only while this page is open. Export it to keep it.");
    notify("storage", text, rescue?.() ?? el("span"));
  }
}

/** For what can be worked out again, and so deserves no alarm. @param {string} key @param {unknown} value */
export function writeIfPossible(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // It will be worked out again.
  }
}

export function markExported() {
  exported = JSON.stringify([...unsaved]);
}
let exported = "[]";

/** Called with the key whenever another tab writes. @param {(key: string) => void} listener */
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size && JSON.stringify([...unsaved]) !== exported) event.preventDefault();
});
