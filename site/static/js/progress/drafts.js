// The learner's files for each lesson, and the versions that a reset or an import put aside.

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

/** Newer work goes to the bottom of the pile, so that undoing again and again visits it all.
 * @param {string} lesson */
export function undo(lesson) {
  const [draft, snapshots] = [draftOf(lesson), snapshotsOf(lesson)];
  const latest = snapshots.pop();
  if (latest) save(lesson, latest, isEmpty(draft) || isSame(draft, latest) ? snapshots : [draft, ...snapshots]);
}

/** Returns false if the files had to wait in a snapshot. @param {string} lesson @param {Files} files */
export function receive(lesson, files) {
  const [draft, snapshots] = [draftOf(lesson), snapshotsOf(lesson)];
  if (isEmpty(draft) || isSame(draft, files)) {
    save(lesson, files);
    return true;
  }
  if (!snapshots.some((each) => isSame(each, files))) save(lesson, draft, [...snapshots, files]);
  return false;
}
