// The browser's storage, kept apart for each course on a host.
// What cannot be written stays in memory, where an export still finds it.

import { notify, withdraw } from "../dom.js";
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

/** @param {string} key */
export function textOf(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key @returns {any} null if it is absent or damaged */
export function read(key) {
  try {
    return JSON.parse(textOf(key) ?? "null");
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

/** Keys with the same subject ("draft x", "snapshots x") are stored in the order given, or wait.
 * @param {Record<string, unknown>} values @param {boolean} isKeystroke whether a warning that was dismissed may stay away */
export function write(values, isKeystroke = false) {
  const wasFailing = unsaved.size > 0;
  for (const [key, value] of Object.entries(values)) {
    unsaved.delete(key);
    unsaved.set(key, JSON.stringify(value));
  }
  const waiting = new Set();
  for (const [key, text] of unsaved) {
    const subject = key.slice(key.indexOf(" "));
    if (!waiting.has(subject) && store(key, text)) unsaved.delete(key);
    else waiting.add(subject);
  }
  if (!unsaved.size) return withdraw("storage");
  if (wasFailing && isKeystroke) return;
  const text = tr("This browser's storage is full or blocked, so your latest progress lasts only while this page is open. Export it to keep it.");
  notify("storage", text, rescue?.());
}

/** Whether something is in memory alone. @param {string} kind the start of its key */
export const hasUnsaved = (kind) => [...unsaved.keys()].some((key) => key.startsWith(kind));

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked: it was only in memory.
  }
}

/** Without this, a browser that is short of room may clear the site's storage. */
export const askToPersist = () => navigator.storage?.persist?.().catch(() => false);

/** Returns whether it could. @param {string} key @param {string} text */
function store(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** For what can be worked out again, and so deserves no alarm. @param {string} key @param {unknown} value */
export function writeIfPossible(key, value) {
  store(key, JSON.stringify(value));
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
