// Export and import, in the file that the terminal reads and writes.

import { el } from "../dom.js";
import { consult } from "../python/python.js";
import { plural, tr } from "../text.js";
import { allDrafts, isEmpty, receive } from "./drafts.js";
import { add, events, refresh } from "./log.js";
import { markExported } from "./storage.js";

const LARGEST_IMPORT = 50_000_000;

export async function exportProgress() {
  const text = await consult("export", () => ({ events: events(), drafts: allDrafts() }));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: "bugkata-progress.json" }).click();
  markExported();
}

/** Returns what to tell the learner. @param {File} file */
export async function importProgress(file) {
  const bytes = Array.from(new Uint8Array(await file.slice(0, 2).arrayBuffer())).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(await file.slice(0, LARGEST_IMPORT).arrayBuffer());
  const found = await consult("read_export", { text, name: file.name });
  const added = add(found.events);
  const lessons = Object.keys(found.drafts).filter((lesson) => !isEmpty(found.drafts[lesson]));
  const waiting = lessons.filter((lesson) => !receive(lesson, found.drafts[lesson]));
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
