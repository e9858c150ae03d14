// The progress log. Each event has a key of its own, so two tabs never overwrite each other.

import { dayOf, fetchJson, home, language, localTime } from "../page.js";
import { consult } from "../python/python.js";
import { keys, onChangeElsewhere, read, write, writeIfPossible } from "./storage.js";

/**
 * @typedef {{ icon: string, title: string, description: string, earned?: boolean }} Badge
 * @typedef {{ xp: number, level: number | null, levelName: string, badges: Badge[] }} Reward
 * @typedef {{
 *   xp: number, level: number, levelName: string, levelFrom: number, levelTo: number,
 *   streak: number, longestStreak: number, activity: Record<string, number>, badges: Badge[],
 *   lessons: Record<string, { state: string, xp: number }>,
 * }} Standing
 */

const EVENT = "event ";
const STANDING = `standing ${language}`;

/** @type {((standing: Standing) => void)[]} */
const watchers = [];

/** @returns {any[]} */
export function events() {
  return keys(EVENT).map(read).filter(Boolean);
}

/** Returns how many were new. @param {any[]} incoming */
export function add(incoming) {
  const known = new Set(keys(EVENT));
  const fresh = incoming.filter((event) => !known.has(EVENT + event.id));
  write(Object.fromEntries(fresh.map((event) => [EVENT + event.id, event])));
  return fresh.length;
}

/** Make a move of the game. @param {object} pricing @param {string} kind @returns {Promise<Reward>} */
export async function move(pricing, kind, detail = {}) {
  const made = await consult("move", () => ({ events: events(), pricing, now: localTime(), kind, detail }));
  add(made.events);
  await refresh();
  return made;
}

/** `watcher` is called with the standing as last known, and again whenever it changes.
 * @param {(standing: Standing) => void} watcher */
export function watchStanding(watcher) {
  watchers.push(watcher);
}

/** The rules are Python's, so its last answer is kept: most pages then need not load it. */
export async function refresh() {
  const count = keys(EVENT).length;
  const stamp = `${count} ${dayOf(new Date())}`;
  const kept = read(STANDING)?.standing?.lessons && read(STANDING);
  if (count && kept) announce(kept.standing);
  if (count && kept?.stamp === stamp) return;
  const standing = count
    ? await consult("standing", { events: events(), now: localTime() })
    : await fetchJson("newcomer.json", home);
  if (count) writeIfPossible(STANDING, { stamp, standing });
  announce(standing);
}

/** @param {Standing} standing */
function announce(standing) {
  for (const watcher of watchers) watcher(standing);
}

onChangeElsewhere((key) => {
  if (key.startsWith("standing ")) refresh().catch(() => {});
});
