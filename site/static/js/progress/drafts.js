// The learner's files for each lesson, and the versions that a reset or an import put aside.

import { consult } from "../python/python.js";
import { keys, read, write } from "./storage.js";

/** @typedef {Record<string, string>} Files those that differ from the starter, by name */

export const DRAFT = "draft ";
const SNAPSHOTS = "snapshots ";
const FORMAT = 1;

/** @param {Files} files */
export const isEmpty = (files) => !Object.keys(files).length;
/** @param {Files} a @param {Files} b */
const isSame = (a, b) => Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);

/** Storage may have been damaged. @param {any} files @returns {Files} */
const textsIn = (files) => Object.fromEntries(Object.entries(files ?? {}).filter(([, text]) => typeof text === "string"));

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

/** Snapshots go first: if storage fills up in between, the old draft is still there.
 * @param {string} lesson @param {Files} files @param {Files[]} [snapshots] */
export function save(lesson, files, snapshots) {
  write({
    ...(snapshots && { [SNAPSHOTS + lesson]: { format: FORMAT, snapshots } }),
    [DRAFT + lesson]: { format: FORMAT, files },
  });
}

/** @param {string} lesson */
export function reset(lesson) {
  const draft = draftOf(lesson);
  if (!isEmpty(draft)) save(lesson, {}, [...snapshotsOf(lesson), draft]);
}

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
  return isInPlace;
}
