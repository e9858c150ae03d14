// Tells a learner that the lesson has changed since they worked on it, and shows them how.

import { button, el, fill, part } from "../dom.js";
import { checksum } from "../progress/checksum.js";
import { draftOf } from "../progress/drafts.js";
import { read, remove, writeIfPossible } from "../progress/storage.js";
import { tr } from "../text.js";
import { isOwnTest, play } from "./lesson.js";
import { listing } from "./listing.js";

const key = () => `edition ${play.pricing.lesson}`;
const current = () => ({
  checks: play.checksVersion,
  files: Object.fromEntries(Object.entries(play.files).map(([name, text]) => [name, checksum(text)])),
});

/** The learner has worked on this edition. One whose change is still on show stays as it was. */
export function noteEdition() {
  if (part("changed").hidden && !read(key())) writeIfPossible(key(), current());
}

/** @param {() => void} takeStarter */
export function showChange(takeStarter) {
  const [draft, now] = [draftOf(play.pricing.lesson), current()];
  const edited = Object.keys(draft).filter((name) => !isOwnTest(name));
  const seen = read(key())?.files ? read(key()) : null;
  // With no record, as from an older site or an import, only a file that is gone shows a change.
  const gone = edited.filter((name) => !(name in now.files) && (!seen || name in seen.files));
  if (seen ? JSON.stringify(seen) === JSON.stringify(now) : !gone.length || gone.length < edited.length) return;
  remove(`memory ${play.pricing.lesson}`);
  const isNew = (/** @type {string} */ name) => (seen ? !(name in seen.files) : !(name in draft));
  const added = Object.keys(now.files).filter(isNew);
  const overtaken = edited.filter((name) => name in now.files && seen?.files[name] !== now.files[name]);
  const pairs = [...overtaken.map((name) => [name, name]), ...gone.map((name, index) => [name, added[index]])];

  const close = () => {
    writeIfPossible(key(), now);
    part("changed").hidden = true;
    part("run").focus();
  };
  const take = () => {
    takeStarter();
    close();
  };
  const text = pairs.length
    ? tr("Its starter has changed too. The editor still has your draft, but the checks are written for the new starter, and may fail for that alone.")
    : tr("Your work stays as it is. The new checks apply, and the files that you had not edited are the new ones.");
  const choices = pairs.length
    ? [button(tr("Take the new starter"), take, "button"), button(tr("Keep my draft"), close), el("span", { class: "note" }, tr("Undo brings your draft back."))]
    : [button(tr("Got it"), close)];
  fill(
    part("changed"),
    el("h2", {}, tr("This lesson has changed since you worked on it")),
    el("p", {}, text),
    pairs.map(([mine, theirs]) => sideBySide(mine, draft[mine], theirs)),
    el("div", { class: "actions" }, choices),
  );
  part("changed").hidden = false;
  for (const row of part("changed").querySelectorAll(".listing")) {
    row.scrollTop = (/** @type {HTMLElement | null} */ (row.querySelector(".lit"))?.offsetTop ?? 0) - row.clientHeight / 3;
  }
}

/** @param {string} name @param {string} draft @param {string | undefined} newName */
function sideBySide(name, draft, newName) {
  const [mine, theirs] = [draft, play.files[newName ?? ""] ?? ""].map((text) => text.trimEnd().split("\n"));
  /** @param {string} caption @param {string[]} lines @param {string[]} others */
  const side = (caption, lines, others) => {
    const known = new Set(others);
    return el("figure", {}, el("figcaption", { class: "note" }, caption), listing(lines, (line) => (known.has(line) ? "" : "lit")));
  };
  return el(
    "div",
    { class: "sides" },
    side(tr("Your draft of {file}", { file: name }), mine, theirs),
    newName ? side(tr("The new starter's {file}", { file: newName }), theirs, mine) : el("p", { class: "note" }, tr("The lesson no longer has {file}.", { file: name })),
  );
}
