// The learner's files for each lesson, and the versions that a reset or an import put aside.

import { consult } from "../python/python.js";
import { inspect, textsIn } from "./damage.js";
import { keys, read, remove, write, writeIfPossible } from "./storage.js";

/** @typedef {Record<string, string>} Files those that differ from the starter, by name */

export const DRAFT = "draft ";
const SNAPSHOTS = "snapshots ";
const FORMAT = 1;

/** @param {Files} files */
export const isEmpty = (files) => !Object.keys(files).length;
/** @param {Files} a @param {Files} b */
export const isSame = (a, b) => Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);

/** @param {string} lesson @returns {Files} */
export function draftOf(lesson) {
  return textsIn(read(DRAFT + lesson)?.files);
}

/** @param {string} lesson @returns {Files[]} */
export function snapshotsOf(lesson) {
  const snapshots = read(SNAPSHOTS + lesson)?.snapshots;
  return Array.isArray(snapshots) ? snapshots.map(textsIn) : [];
}

export function allDrafts() {
  const lessons = keys(DRAFT).map((key) => key.slice(DRAFT.length));
  return Object.fromEntries(lessons.filter((id) => !isEmpty(draftOf(id))).map((id) => [id, draftOf(id)]));
}

export function allSnapshots() {
  const lessons = keys(SNAPSHOTS).map((key) => key.slice(SNAPSHOTS.length));
  return Object.fromEntries(lessons.filter((id) => snapshotsOf(id).length).map((id) => [id, snapshotsOf(id)]));
}

/** Snapshots go first: if storage fills up in between, the old draft is still there.
 * @param {string} lesson @param {Files} files @param {Files[]} [snapshots] */
export function save(lesson, files, snapshots) {
  inspect([DRAFT + lesson, ...(snapshots ? [SNAPSHOTS + lesson] : [])]);
  const pile = snapshots && { [SNAPSHOTS + lesson]: { format: FORMAT, snapshots } };
  write({ ...pile, [DRAFT + lesson]: { format: FORMAT, files } }, !snapshots);
}

/** Put the draft under Undo, and go on with only the files in `kept`. @param {string} lesson @param {Files} kept */
export function reset(lesson, kept) {
  const draft = draftOf(lesson);
  if (!isSame(draft, kept)) save(lesson, kept, [...snapshotsOf(lesson), draft]);
}

/** Put older versions at the bottom of the pile, unless they are here. @param {string} lesson @param {Files[]} incoming */
export async function receiveSnapshots(lesson, incoming) {
  const fresh = await consult("missing_from", () => ({ held: [draftOf(lesson), ...snapshotsOf(lesson)], incoming }));
  if (fresh.length) save(lesson, draftOf(lesson), [...fresh, ...snapshotsOf(lesson)]);
  return fresh.length;
}

// The lesson's page tells of an imported draft that waits under Undo, until it has been seen.
const WAITING = "waiting ";
/** @param {string} lesson */
export const isWaiting = (lesson) => Boolean(read(WAITING + lesson)) && snapshotsOf(lesson).length > 0;
/** @param {string} lesson */
export const stopWaiting = (lesson) => remove(WAITING + lesson);

/** Undo must work at once, as Reset does, even where Python does not load. So this one rule of
 * core/game/drafts.py has a twin here, and a test holds the two to the same results.
 * @param {string} lesson */
export function undo(lesson) {
  const [work, snapshots] = [draftOf(lesson), snapshotsOf(lesson)];
  const top = snapshots.pop();
  if (top) save(lesson, top, isEmpty(work) || isSame(work, top) ? snapshots : [work, ...snapshots]);
}

/** Returns false if the files had to wait in a snapshot.
 * @param {string} lesson @param {Files} incoming @returns {Promise<boolean>} */
export async function receive(lesson, incoming) {
  const versions = () => ({ work: draftOf(lesson), snapshots: snapshotsOf(lesson) });
  const before = versions();
  const { plan, isInPlace } = await consult("receive", { ...before, incoming });
  // The learner has typed in another tab while Python was answering.
  if (JSON.stringify(before) !== JSON.stringify(versions())) return receive(lesson, incoming);
  save(lesson, plan.draft ?? before.work, [...before.snapshots, plan.to_top].filter(Boolean));
  if (plan.to_top) writeIfPossible(WAITING + lesson, true);
  return isInPlace;
}
