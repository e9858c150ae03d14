// The learner's files for each lesson, and the versions that a reset or an import put aside.

import { consult } from "../python/python.js";
import { keys, read, write } from "./storage.js";

/** @typedef {Record<string, string>} Files those that differ from the starter, by name */

export const DRAFT = "draft ";
const SNAPSHOTS = "snapshots ";
const FORMAT = 1;

/** @param {Files} files */
export const isEmpty = (files) => !Object.keys(files).length;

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

/** @param {string} lesson */
export async function undo(lesson) {
  await follow("undo", lesson);
}

/** Returns false if the files had to wait in a snapshot.
 * @param {string} lesson @param {Files} incoming @returns {Promise<boolean>} */
export async function receive(lesson, incoming) {
  return (await follow("receive", lesson, { incoming })).isInPlace;
}

/** Carry out the plan that a rule of core/game/drafts.py makes.
 * @param {string} rule @param {string} lesson @returns {Promise<any>} */
async function follow(rule, lesson, values = {}) {
  const versions = () => ({ work: draftOf(lesson), snapshots: snapshotsOf(lesson) });
  let before = versions();
  const answer = await consult(rule, () => ({ ...(before = versions()), ...values }));
  // The learner has typed while Python was answering, and the plan would overwrite that.
  if (JSON.stringify(before) !== JSON.stringify(versions())) return follow(rule, lesson, values);
  const { draft, to_bottom: bottom, to_top: top, uses_top: usesTop } = answer.plan;
  const kept = usesTop ? before.snapshots.slice(0, -1) : before.snapshots;
  save(lesson, draft ?? before.work, [bottom, ...kept, top].filter(Boolean));
  return answer;
}
