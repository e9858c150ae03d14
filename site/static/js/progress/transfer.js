// Export and import, in the file that the terminal reads and writes.

import { ask, el } from "../dom.js";
import { consult } from "../python/python.js";
import { plural, tr } from "../text.js";
import { damages, inspect, noteRepairs, undoRepairs } from "./damage.js";
import * as drafts from "./drafts.js";
import { add, events, refresh, takeBack } from "./log.js";
import { markExported } from "./storage.js";

const LARGEST_IMPORT = 50_000_000;
const MOST_NAMED = 5;

/** It needs no Python, so it works where little else does. */
export function exportProgress() {
  inspect();
  /** @type {Record<string, string>} */
  const damaged = {};
  for (const [name, { key, text }] of damages()) damaged[key in damaged ? name : key] = text;
  const inOrder = events().sort((a, b) => `${a.at} ${a.id}`.localeCompare(`${b.at} ${b.id}`));
  const everything = { format: 1, events: inOrder, drafts: drafts.allDrafts(), snapshots: drafts.allSnapshots(), damaged };
  const href = URL.createObjectURL(new Blob([JSON.stringify(everything, null, 1), "\n"], { type: "application/json" }));
  el("a", { href, download: "bugkata-progress.json" }).click();
  markExported();
}

/**
 * Resolves to what to tell the learner, and a way to take the import back if it changed anything.
 * @param {File} file @param {string[]} lessons this course's
 */
export async function importProgress(file, lessons) {
  const found = await consult("read_export", { content: await base64Of(file.slice(0, LARGEST_IMPORT)), name: file.name, lessons });
  if (found.foreign.length && !(await ask(foreignWarning(file, found.foreign), tr("Import anyway")))) {
    return { message: tr("Nothing was imported.") };
  }
  // First, so that no damaged entry is in the way of its repair.
  inspect();
  await refresh();
  const ids = Object.keys({ ...found.drafts, ...found.snapshots });
  const [before, damagedBefore] = [versionsOf(ids), damages()];
  const added = add(found.events);
  const withDraft = Object.keys(found.drafts).filter((lesson) => !drafts.isEmpty(found.drafts[lesson]));
  /** @type {string[]} */
  const waiting = [];
  for (const lesson of withDraft) {
    if (!(await drafts.receive(lesson, found.drafts[lesson]))) waiting.push(lesson);
  }
  /** @type {string[]} */
  const older = [];
  for (const lesson of Object.keys(found.snapshots)) {
    if (await drafts.receiveSnapshots(lesson, found.snapshots[lesson])) older.push(lesson);
  }
  const [repaired, after] = [noteRepairs({ draft: withDraft, snapshots: Object.keys(found.snapshots) }), versionsOf(ids)];
  await refresh();

  const inPlace = withDraft.filter((id) => !waiting.includes(id));
  const messages = [
    plural(added.length, "Imported {n} new event.", "Imported {n} new events."),
    repaired && plural(repaired, "That repaired {n} damaged event.", "That repaired {n} damaged events."),
    inPlace.length && tr("Drafts in place: {ids}.", { ids: inPlace.join(", ") }),
    waiting.length && tr("Your work here on {ids} stays: Undo, on the lesson's page, brings up the imported draft.", { ids: waiting.join(", ") }),
    older.length && tr("Earlier versions are under Undo in: {ids}.", { ids: older.join(", ") }),
    found.damaged &&
      plural(found.damaged, "{n} damaged entry in {path} was skipped.", "{n} damaged entries in {path} were skipped.", { path: file.name }),
  ];
  async function undo() {
    takeBack(added);
    undoRepairs(damagedBefore);
    // Work that was done since, in another tab, stays.
    for (const id of ids.filter((each) => versionsOf([each])[each] === after[each])) {
      const [draft, snapshots] = JSON.parse(before[id]);
      drafts.save(id, draft, snapshots);
      drafts.stopWaiting(id);
    }
    await refresh();
  }
  const hasChanged = added.length || ids.some((id) => before[id] !== after[id]);
  return { message: messages.filter(Boolean).join(" "), undo: hasChanged ? undo : undefined };
}

/** @param {string[]} ids */
const versionsOf = (ids) => Object.fromEntries(ids.map((id) => [id, JSON.stringify([drafts.draftOf(id), drafts.snapshotsOf(id)])]));

/** @param {File} file @param {string[]} foreign */
function foreignWarning(file, foreign) {
  const ids = foreign.slice(0, MOST_NAMED).join(", ") + (foreign.length > MOST_NAMED ? ", …" : "");
  return tr("{path} holds lessons that are not in this course: {ids}. If it is from another course, its XP would be mixed with yours here.", { path: file.name, ids });
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
