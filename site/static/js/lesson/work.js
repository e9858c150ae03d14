// The learner's files in this lesson, between the editor and storage.

import * as drafts from "../progress/drafts.js";
import { isOwnTest, play } from "./lesson.js";

/** @typedef {import("./lesson.js").Files} Files */

/** @returns {Files} */
export const originals = () => ({ ...play.blankTests, ...play.files });

/** Every file, as the editor should have it. @returns {Files} */
export const stored = () => ({ ...originals(), ...drafts.draftOf(play.pricing.lesson) });

/** Those that differ from the starter, or are not in it. @param {Files} files */
export function changesIn(files) {
  const given = originals();
  return Object.fromEntries(Object.entries(files).filter(([name, text]) => text !== given[name]));
}

/** As in the terminal, the learner's tests are theirs, and stay. */
export function reset() {
  const tests = Object.entries(drafts.draftOf(play.pricing.lesson)).filter(([name]) => isOwnTest(name));
  drafts.reset(play.pricing.lesson, Object.fromEntries(tests));
}

/** Undo brings it back. @param {string} name */
export function deleteFile(name) {
  const others = Object.entries(drafts.draftOf(play.pricing.lesson)).filter(([each]) => each !== name);
  drafts.reset(play.pricing.lesson, Object.fromEntries(others));
}
