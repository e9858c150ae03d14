// Where this page is, and what the build has told it.

/** The JSON in one of the page's data blocks. @param {string} name */
export function pageData(name) {
  return JSON.parse(document.getElementById(`page:${name}`)?.textContent ?? "null");
}

export const language = document.documentElement.lang;
/** The site's root, and that of this language within it. */
export const root = new URL("../..", import.meta.url);
export const home = new URL(document.documentElement.dataset.home ?? ".", location.href);

export class NotFetched extends Error {}

/** @param {string} path @param {URL | string} base */
export async function fetchJson(path, base = location.href) {
  try {
    const response = await fetch(new URL(path, base));
    if (response.ok) return await response.json();
  } catch {
    // Offline or cut short: to the learner, it is the same as a refusal.
  }
  throw new NotFetched(path);
}

/** The local day, as YYYY-MM-DD. @param {Date} moment */
export function dayOf(moment) {
  return localTime(moment).slice(0, 10);
}

/** ISO 8601 with the local offset: streaks go by the learner's own calendar. */
export function localTime(moment = new Date()) {
  const east = -moment.getTimezoneOffset();
  const clock = new Date(moment.getTime() + east * 60_000).toISOString().slice(0, 19);
  const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return `${clock}${east < 0 ? "-" : "+"}${offset}`;
}
