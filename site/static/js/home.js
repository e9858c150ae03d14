// The home page: progress, "continue", search and filters.

import { el, fill, part, reporting } from "./dom.js";
import { startMasthead } from "./masthead.js";
import { dayOf, fetchJson, pageData } from "./page.js";
import { allDrafts } from "./progress/drafts.js";
import { watchStanding } from "./progress/log.js";
import { read } from "./progress/storage.js";
import { plural, tr } from "./text.js";

const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-lesson]")]);
const tracks = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".track")]);
const form = /** @type {HTMLFormElement} */ (part("filters"));
/** @type {Promise<Record<string, string>> | undefined} */
let index;

/** Without case or accents. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Roughly, so that "caching" finds "caches". @param {string} word */
const stem = (word) => word.replace(/(?<=.{4})(ing|ies|es|ed|e|s|y)$/, "");

/** Somebody who works outside the optional tracks is sent there last. @param {HTMLElement} row */
const isRequired = (row) => !row.closest("[data-optional]");

/** @param {HTMLElement} row */
const trackOf = (row) => row.closest(".track");

/** The start of a track that lies untouched among those begun. @param {HTMLElement[]} earlier */
function passedOver(earlier) {
  const touched = new Set(rows.filter((row) => row.dataset.state !== "new").map(trackOf));
  const required = earlier.filter(isRequired);
  const first = required.findIndex((row) => touched.has(trackOf(row)));
  return first < 0 ? undefined : required.slice(first).find((row) => !touched.has(trackOf(row)));
}

async function loadIndex() {
  try {
    return await (index ??= fetchJson(pageData("data").search));
  } catch (error) {
    index = undefined;
    throw error;
  }
}

async function filter() {
  const texts = new FormData(form).get("q") ? await loadIndex() : {};
  // Read after the wait, during which the learner may have typed on.
  const chosen = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const words = folded(chosen.q).match(/[\p{L}\p{N}_]+/gu) ?? [];
  for (const row of rows) {
    const text = folded(texts[row.dataset.lesson ?? ""] ?? "");
    const fits = ["difficulty", "state"].every((name) => !chosen[name] || chosen[name] === row.dataset[name]);
    row.hidden = !fits || !words.every((word) => text.includes(stem(word)));
  }
  for (const track of tracks) track.hidden = !track.querySelector("[data-lesson]:not([hidden])");
  const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value)).toString();
  const shown = rows.filter((row) => !row.hidden).length;
  fill(part("found"), query && plural(shown, "{n} lesson found", "{n} lessons found"));
  history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash);
}

/** @param {import("./progress/log.js").Standing} standing */
function showStanding({ xp, level, levelName, streak, dailies }) {
  const facts = [tr("Level {n}: {name}", { n: level, name: levelName }), tr("{xp} XP", { xp }), streak && plural(streak, "{n}-day streak", "{n} days in a row")];
  fill(part("standing"), (xp || streak) && facts.map((fact) => fact && el("li", {}, fact)));
  if (dailies.includes(dayOf(new Date()))) document.querySelector('[data-part="daily"]')?.replaceChildren(tr("Today's case: solved"));
}

/** @param {import("./progress/log.js").Standing} standing */
function showProgress({ lessons }) {
  const edited = allDrafts();
  /** @type {Record<string, string>} */
  const labels = { solved: tr("Solved"), started: tr("Started") };
  for (const row of rows) {
    const state = lessons[row.dataset.lesson ?? ""]?.state ?? (edited[row.dataset.lesson ?? ""] ? "started" : "new");
    row.dataset.state = state;
    row.querySelector(".state")?.replaceChildren(labels[state] ?? "");
  }
  for (const track of tracks) {
    const bar = /** @type {HTMLProgressElement} */ (track.querySelector("progress"));
    bar.value = track.querySelectorAll('[data-state="solved"]').length;
    bar.nextElementSibling?.replaceChildren(`${bar.value}/${bar.max}`);
  }
  const last = rows.findIndex((row) => row.dataset.lesson === read("current"));
  const unsolved = [...rows.slice(Math.max(last, 0)), ...rows].filter((row) => row.dataset.state !== "solved");
  const atWork = last >= 0 ? [rows[last]] : rows.filter((row) => row.dataset.state !== "new");
  const inTurn = (atWork.some(isRequired) ? unsolved.find(isRequired) : undefined) ?? unsolved[0];
  const isTrackOver = last >= 0 && inTurn && trackOf(inTurn) !== trackOf(rows[last]);
  const next = (isTrackOver ? passedOver(rows.slice(0, last + 1)) : undefined) ?? inTurn;
  const link = next?.querySelector("a");
  if (link && (last >= 0 || Object.keys(lessons).length)) {
    part("continue").setAttribute("href", link.href);
    fill(part("continue"), tr("Continue: {title}", { title: link.textContent }));
  }
  reporting(filter)();
}

for (const [name, value] of new URLSearchParams(location.search)) {
  const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
  if (field) field.value = value;
}
form.addEventListener("input", reporting(filter));
form.addEventListener("submit", (event) => event.preventDefault());
watchStanding(showStanding);
watchStanding(showProgress);
startMasthead();
