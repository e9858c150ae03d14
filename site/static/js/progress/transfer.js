// Export and import, in the file that the terminal reads and writes.

import { el } from "../dom.js";
import { consult } from "../python/python.js";
import { plural, tr } from "../text.js";
import { allDrafts, isEmpty, receive } from "./drafts.js";
import { add, events, refresh } from "./log.js";
import { markExported } from "./storage.js";

const LARGEST_IMPORT = 50_000_000;

export async function exportProgress() {
  const text = await consult("export", () => ({ events: events(), texts: allDrafts() }));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: "bugkata-progress.json" }).click();
  markExported();
}

/** Returns what to tell the learner. @param {File} file */
export async function importProgress(file) {
  const found = await consult("read_export", { content: await base64Of(file.slice(0, LARGEST_IMPORT)), name: file.name });
  const added = add(found.events);
  const lessons = Object.keys(found.drafts).filter((lesson) => !isEmpty(found.drafts[lesson]));
  /** @type {string[]} */
  const waiting = [];
  for (const lesson of lessons) {
    if (!(await receive(lesson, found.drafts[lesson]))) waiting.push(lesson);
  }
  await refresh();
  const messages = [
    plural(added, "Imported {n} new event.", "Imported {n} new events."),
    lessons.length > waiting.length &&
      tr("Drafts in place: {ids}.", { ids: lessons.filter((id) => !waiting.includes(id)).join(", ") }),
    waiting.length &&
      tr("Your work here on {ids} stays: Undo, on the lesson's page, brings up the imported draft.", { ids: waiting.join(", ") }),
    found.damaged &&
      plural(found.damaged, "{n} damaged entry in {path} was skipped.", "{n} damaged entries in {path} were skipped.", { path: file.name }),
  ];
  return messages.filter(Boolean).join(" ");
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
