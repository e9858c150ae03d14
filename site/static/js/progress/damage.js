// Stored progress that cannot be read. It is named to the learner, and kept under a key of its own.

import { el, notify, withdraw } from "../dom.js";
import { home } from "../page.js";
import { tr } from "../text.js";
import { checksum } from "./checksum.js";
import { hasUnsaved, keys, read, remove, textOf, write } from "./storage.js";

/** @typedef {{ key: string, text: string, isKnown?: boolean, isRestored?: boolean }} Damage what was under `key` */

const DAMAGED = "damaged ";
const MOST_NAMED = 4;

/** @param {any} value */
const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
/** @param {any} files */
const areFiles = (files) => isObject(files) && Object.values(files).every((text) => typeof text === "string");
/** @param {any} files @returns {Record<string, string>} */
export const textsIn = (files) => Object.fromEntries(Object.entries(isObject(files) ? files : {}).filter(([, text]) => typeof text === "string"));

/** By kind of key: whether a value is sound, and what can be saved of one that is not.
 * @type {Record<string, { isSound: (value: any) => boolean, salvage?: (value: any) => object }>} */
const KINDS = {
  // Python has the rest of the rule, and names the events that break it.
  event: { isSound: (event) => isObject(event) && typeof event.id === "string" },
  draft: { isSound: (draft) => areFiles(draft?.files), salvage: (draft) => ({ format: 1, files: textsIn(draft?.files) }) },
  snapshots: {
    isSound: (pile) => Array.isArray(pile?.snapshots) && pile.snapshots.every(areFiles),
    salvage: (pile) => ({ format: 1, snapshots: Array.isArray(pile?.snapshots) ? pile.snapshots.map(textsIn) : [] }),
  },
};

/** Set aside whatever is damaged, among `only` or in all of storage. @param {string[]} [only] */
export function inspect(only) {
  const isDamaged = (/** @type {string} */ key) => textOf(key) !== null && !KINDS[kindOf(key)].isSound(read(key));
  const found = (only ?? Object.keys(KINDS).flatMap((kind) => keys(`${kind} `))).filter(isDamaged);
  if (found.length || !only) setAside(found);
}

/** @param {string[]} found */
export function setAside(found) {
  for (const key of found) {
    const text = textOf(key) ?? "";
    const name = `${DAMAGED}${checksum(text)} ${key}`;
    if (!read(name)) write({ [name]: { key, text } });
    // With no room for the copy, the original must stay.
    if (hasUnsaved(name)) continue;
    const salvaged = KINDS[kindOf(key)].salvage?.(read(key));
    if (salvaged) write({ [key]: salvaged });
    else remove(key);
  }
  tell();
}

/** By the key under which each is kept. @returns {[string, Damage][]} */
export function damages() {
  // The copy may have been damaged in its turn.
  return keys(DAMAGED).map((name) => {
    const kept = read(name);
    const isWhole = typeof kept?.key === "string" && typeof kept.text === "string";
    return [name, isWhole ? kept : { key: name.replace(/^\S+ \S+ /, ""), text: textOf(name) ?? "" }];
  });
}

/** After an import. Returns how many events are whole again.
 * @param {{ draft: string[], snapshots: string[] }} arrived by kind of key, the lessons that have got one */
export function noteRepairs(arrived) {
  const whole = damages().filter(([, { key }]) => kindOf(key) === "event" && read(key));
  for (const [name] of whole) remove(name);
  // The damaged text may be newer than the backup, so it stays.
  const restored = Object.entries(arrived).flatMap(([kind, lessons]) => lessons.map((id) => `${kind} ${id}`));
  markKnown(damages().filter(([, { key }]) => restored.includes(key)), { isRestored: true });
  tell();
  return whole.length;
}

/** @param {[string, Damage][]} before what `damages` gave before the import */
export function undoRepairs(before) {
  if (before.length) write(Object.fromEntries(before));
  tell();
}

/** @param {Damage} damage */
export function nameOf({ key, text }) {
  if (kindOf(key) === "draft") return tr("your draft of {id}", { id: subjectOf(key) });
  if (kindOf(key) === "snapshots") return tr("what Undo held for {id}", { id: subjectOf(key) });
  const id = /"lesson": ?"([^"]+)"/.exec(text)?.[1];
  return id ? tr("an event of your progress in {id}", { id }) : tr("an event of your progress");
}

/** What to say of an entry that a backup has made good. @param {Damage} damage */
export function restorationOf({ key, isRestored }) {
  if (!isRestored) return "";
  const back = kindOf(key) === "draft" ? tr("A draft is in place again.") : tr("Undo holds the backup's versions again.");
  return `${back} ${tr("This text is kept as it may be newer than the backup. Discard it if you need nothing from it.")}`;
}

/** @param {string} key */
const kindOf = (key) => key.slice(0, key.indexOf(" "));
/** @param {string} key */
const subjectOf = (key) => key.slice(key.indexOf(" ") + 1);

/** @param {[string, Damage][]} entries */
function markKnown(entries, more = {}) {
  if (entries.length) write(Object.fromEntries(entries.map(([name, damage]) => [name, { ...damage, ...more, isKnown: true }])));
}

export const changes = new EventTarget();

function tell() {
  changes.dispatchEvent(new Event("change"));
  const news = damages().filter(([, { isKnown }]) => !isKnown);
  if (!news.length) return withdraw("damage");
  const names = [...new Set(news.map(([, damage]) => nameOf(damage)))];
  const what = [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ["…"] : [])].join("; ");
  const text = tr("Some of what this browser had stored is damaged: {what}. The damaged text is kept, and importing a backup repairs it.", { what });
  const link = el("a", { class: "button", href: new URL("profile/index.html#page:damage", home).href }, tr("See what is left"));
  notify("damage", text, link).addEventListener("dismiss", () => markKnown(news));
}
