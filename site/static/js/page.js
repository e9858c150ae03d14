// Where this page is, and what the build has told it.

/** The JSON in one of the page's data blocks. @param {string} name */
export function pageData(name) {
  return JSON.parse(document.getElementById(`page:${name}`)?.textContent ?? "null");
}

export const language = document.documentElement.lang;
/** The site's root, and that of this language within it. */
export const root = new URL(document.documentElement.dataset.root ?? ".", location.href);
export const home = new URL(document.documentElement.dataset.home ?? ".", location.href);

export class NotFetched extends Error {}

/** @param {string} path from the site's root */
export async function fetchJson(path) {
  try {
    const response = await fetch(new URL(path, root));
    if (response.ok) return await response.json();
  } catch {
    // Offline or cut short: to the learner, it is the same as a refusal.
  }
  throw new NotFetched(path);
}

const PATIENCE_MILLISECONDS = 3000;

/** Throws unless the host has this file now. Other refusals may be only of the method. @param {string} address */
export async function requireFile(address) {
  const response = await fetch(address, { method: "HEAD", cache: "no-store" }).catch(() => {});
  if (!response || response.status === 404) throw new NotFetched(address);
}

/** What the host says of this page now. Offline, the page is as current as it can be. */
export async function askHost() {
  try {
    const response = await fetch(`version.txt?${Date.now()}`, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
    const version = await response.text();
    const { version: own, unobtainable } = document.documentElement.dataset;
    const isReplaced = response.ok && /^[0-9a-f]{12}$/.test(version) && ![own, unobtainable].includes(version);
    return { isReplaced, isRemoved: response.status === 404, isLive: response.headers.has("Bugkata-Live") };
  } catch {
    return { isReplaced: false, isRemoved: false, isLive: false };
  }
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
