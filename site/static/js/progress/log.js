// The progress log. Each event has a key of its own, so two tabs never overwrite each other.

import { dayOf, fetchJson, localTime, pageData } from "../page.js";
import { consult } from "../python/python.js";
import { checksum } from "./checksum.js";
import { setAside } from "./damage.js";
import { askToPersist, hasUnsaved, keys, onChangeElsewhere, read, remove, write, writeIfPossible } from "./storage.js";

/**
 * @typedef {{ id: string, icon: string, title: string, description: string, earned?: boolean }} Badge
 * @typedef {{ xp: number, level: number | null, levelName: string, badges: Badge[], cards: string[] }} Reward
 * @typedef {{
 *   xp: number, level: number, levelName: string, levelFrom: number, levelTo: number,
 *   streak: number, longestStreak: number, activity: Record<string, number>, badges: Badge[],
 *   lessons: Record<string, { state: string, xp: number }>, dailies: string[], cards: Record<string, number>,
 *   damaged: number[],
 * }} Standing
 * @typedef {{ newcomer: Standing, levelNames: string[], cardTitles: Record<string, string>, patterns: object }} Game
 */

const EVENT = "event ";
const STANDING = "standing";

/** @type {((standing: Standing) => void)[]} */
const watchers = [];
/** @type {Game | undefined} */
let loadedGame;

/** @returns {Promise<Game>} */
const game = async () => (loadedGame ??= await fetchJson(pageData("runtime").game));

/** @returns {[string, any][]} */
const entries = () => keys(EVENT).map((key) => /** @type {[string, any]} */ ([key, read(key)])).filter(([, event]) => event);

export const events = () => entries().map(([, event]) => event);
export const hasUnsavedEvents = () => hasUnsaved(EVENT);

/** Returns those that were new. @param {any[]} incoming */
export function add(incoming) {
  const fresh = incoming.filter((event) => !read(EVENT + event.id));
  if (fresh.length) write(Object.fromEntries(fresh.map((event) => [EVENT + event.id, event])));
  // Some browsers put the question to the learner, so it waits until there is something to lose.
  if (fresh.some(({ type }) => type === "solved")) askToPersist();
  return fresh;
}

/** Take back what `add` returned. @param {any[]} added */
export function takeBack(added) {
  for (const event of added) remove(EVENT + event.id);
}

/** Make a move of the game. @param {object} pricing @param {string} kind @returns {Promise<Reward>} */
export async function move(pricing, kind, detail = {}) {
  const { patterns, cardTitles } = await game();
  /** @type {[string, any][]} */
  let known = [];
  const made = await consult("move", () => {
    known = entries();
    return { events: known.map(([, event]) => event), pricing, now: localTime(), kind, detail, patterns };
  });
  add(made.events);
  keep(made.standing, [...known, ...made.events.map((/** @type {any} */ event) => [EVENT + event.id, event])], patterns);
  await refresh();
  return { ...made, cards: made.cards.map((/** @type {string} */ pattern) => cardTitles[pattern]).filter(Boolean) };
}

/** `watcher` is called with the standing as last known, and again whenever it changes.
 * @param {(standing: Standing) => void} watcher */
export function watchStanding(watcher) {
  watchers.push(watcher);
}

/** @typedef {{ stamp: string, standing: Standing }} Kept */
/** For where storage is full or blocked. @type {Kept | undefined} */
let keptInMemory;

/** The rules are Python's, so its last answer is kept, for any day and language: pages then need not load it. */
export async function refresh() {
  const [rules, known] = [await game(), entries()];
  if (!known.length) return announce(rules.newcomer, rules);
  const stored = read(STANDING);
  const candidates = [stored?.sum === checksum(JSON.stringify(stored?.kept ?? "")) && stored.kept, keptInMemory].filter(Boolean);
  const stamp = stampOf(known, rules.patterns);
  const current = candidates.find((kept) => kept.stamp === stamp);
  if (current) return announce(current.standing, rules);
  if (candidates.length) announce(candidates[0].standing, rules);
  const standing = await consult("standing", { events: known.map(([, event]) => event), now: localTime(), patterns: rules.patterns });
  keep(standing, known, rules.patterns);
  return announce(standing, rules);
}

/** Changes with all that a standing is worked out from. @param {[string, any][]} known @param {object} patterns */
function stampOf(known, patterns) {
  const texts = known.map((entry) => JSON.stringify(entry)).sort();
  return checksum([pageData("runtime").archives[0], JSON.stringify(patterns), ...texts].join());
}

/** @param {Standing} standing @param {[string, any][]} known what it was worked out from @param {object} patterns */
function keep(standing, known, patterns) {
  if (standing.damaged.length) setAside(standing.damaged.map((index) => known[index][0]));
  const sound = known.filter((_, index) => !standing.damaged.includes(index));
  keptInMemory = { stamp: stampOf(sound, patterns), standing };
  writeIfPossible(STANDING, { kept: keptInMemory, sum: checksum(JSON.stringify(keptInMemory)) });
}

/** As it stands today, in this page's language. @param {Standing} kept @param {Game} rules */
function announce(kept, { newcomer, levelNames }) {
  const earned = kept.badges.filter((badge) => badge.earned).map(({ id }) => id);
  const standing = {
    ...kept,
    levelName: levelNames[Math.min(kept.level, levelNames.length) - 1],
    badges: newcomer.badges.map((badge) => ({ ...badge, earned: earned.includes(badge.id) })),
    streak: streakOf(kept.activity),
  };
  for (const watcher of watchers) watcher(standing);
  return standing;
}

/** The twin of `Progress.streak`, so that a new day needs no Python. A test holds the two together.
 * @param {Record<string, number>} activity */
export function streakOf(activity) {
  const today = new Date();
  const isActive = (/** @type {number} */ ago) => dayOf(new Date(today.getFullYear(), today.getMonth(), today.getDate() - ago, 12)) in activity;
  const start = isActive(0) ? 0 : 1;
  let length = 0;
  while (isActive(start + length)) length += 1;
  return length;
}

onChangeElsewhere((key) => {
  if (key === STANDING) refresh().catch(() => {});
});
