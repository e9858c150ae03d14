// What the build has told the page of its lesson.

import { fetchJson, home, pageData, root } from "../page.js";

const drill = pageData("play") ? null : (new URLSearchParams(location.search).get("id") ?? "");
const folder = drill === null ? location.href : new URL(`drills/${encodeURIComponent(drill)}/`, home);

/** An address that names no drill of this build leads to the choice of another. */
function chooseAnother() {
  location.replace(new URL("practice/index.html", home));
  return new Promise(() => {});
}

/**
 * @type {{
 *   pricing: any, files: Record<string, string>, bundle: string | null, packages: string[], hasSolution: boolean,
 *   actions?: string[], key?: object, checks?: object, title?: string, story?: string, forbid?: string,
 * }} The last five are a drill's, which borrows its lesson's bundle.
 */
export const play = pageData("play") ?? (await fetchJson("drill.json", folder).catch(chooseAnother));
export const { pricing } = play;

/** @type {import("../python/python.js").Lesson | undefined} */
let loaded;

export async function runnable() {
  const own = play.key && { lesson: pricing.lesson, key: play.key };
  if (!loaded) {
    const bundle = await fetchJson(play.bundle ?? "", root);
    loaded = { bundle: { ...bundle, ...own, checks: { ...bundle.checks, ...play.checks } }, packages: play.packages };
  }
  return loaded;
}

/** @type {Map<string, any>} */
const fetched = new Map();

/** A hint, a bug's title, the solution or the Debrief. @param {string} name */
export async function earned(name) {
  if (!fetched.has(name)) fetched.set(name, await fetchJson(`earned/${name}.json`, folder));
  return fetched.get(name);
}
