// What the build has told the page of its lesson.

import { fetchJson, pageData, root } from "../page.js";

/** @type {{ stakes: any, files: Record<string, string>, bundle: string | null, packages: string[], hasSolution: boolean }} */
export const play = pageData("play");
export const { stakes } = play;

/** @type {import("../python/python.js").Lesson | undefined} */
let loaded;

export async function runnable() {
  loaded ??= { bundle: await fetchJson(play.bundle ?? "", root), packages: play.packages };
  return loaded;
}

/** @type {Map<string, any>} */
const fetched = new Map();

/** A hint, a bug's title, the solution or the Debrief. @param {string} name */
export async function earned(name) {
  if (!fetched.has(name)) fetched.set(name, await fetchJson(`earned/${name}.json`));
  return fetched.get(name);
}
