// What the build has told the page of its lesson.

import { fetchJson, pageData } from "../page.js";

/**
 * @typedef {Record<string, string>} Files
 * @typedef {{
 *   pricing: any, actions: string[], hasSolution: boolean, earned: Record<string, string>,
 *   bundle: string | null, packages: string[], checksVersion: string, isLarge: boolean,
 *   files: Files, blankTests: Files, readOnly: Files, checksFolder: string,
 *   pythonpath: string[], program: string | null, modules: string[],
 * }} Lesson
 * @typedef {{
 *   title: string, story: string, forbid: string, planted: Files, key: object, checks: object,
 *   source: { id: string, files: Files }, given: Record<string, unknown>,
 * }} Planted A drill or a daily case borrows a bundle, and brings what differs from it.
 */

/** @type {Lesson & Partial<Planted>} */
export let play = pageData("play");

/** For a page whose lesson arrives as data. @param {typeof play} data */
export function usePlay(data) {
  play = data;
}

/** @type {import("../python/python.js").Lesson | undefined} */
let loaded;

/** With `files`, it is also ready to judge the tests among them. @param {Files} files */
export async function runnable(files = {}) {
  if (!loaded) {
    const bundle = await fetchJson(play.bundle ?? "");
    const own = { lesson: play.pricing.lesson, planted: play.planted, checks: { ...bundle.checks, ...play.checks } };
    loaded = { bundle: { ...bundle, ...own, key: bundle.key && { ...bundle.key, ...play.key } }, packages: play.packages };
  }
  if (!play.actions.includes("reproduce") || !Object.keys(files).some(isOwnTest)) return loaded;
  return { ...loaded, bundle: { ...loaded.bundle, versions: await earned("versions") } };
}

/** @param {string} name */
export const isOwnTest = (name) => name.startsWith("my_tests/");

/** @type {Record<string, any>} */
const fetched = {};

/** A hint, a bug's title, the solution, the Debrief and the like. @param {string} name */
export async function earned(name) {
  Object.assign(fetched, play.given);
  // A hint that was bought before the lesson changed may be gone.
  if (!(name in fetched) && name in play.earned) Object.assign(fetched, await fetchJson(play.earned[name]));
  return fetched[name];
}
