// All that the learner owns in this lesson: its pay, their hints and the Debrief.

import { button, el, fill, part, sanitised } from "../dom.js";
import { events } from "../progress/log.js";
import { consult } from "../python/python.js";
import { tr } from "../text.js";
import { startExamples } from "./examples.js";
import { earned, play } from "./lesson.js";

/** Ask Python a rule of the game about this lesson. @param {string} name @param {object} values */
export const rule = (name, values = {}) => consult(name, () => ({ events: events(), pricing: play.pricing, ...values }));

/** @param {number} bug @param {number} index */
export const numbered = (bug, index) => ({ bug, n: index + 1, total: play.pricing.hint_costs[bug].length });

/** @type {{ located: number[], payout: number }} */
export const account = { located: [], payout: 0 };
export const accountChanges = new EventTarget();

export async function showAccount() {
  const { solved, payout, hints, debriefOpen, capNotice, located, shareLine, mayBePasted } = await rule("account");
  Object.assign(account, { located, payout });
  accountChanges.dispatchEvent(new Event("change"));
  fill(part("worth"), solved ? tr("earned {xp} XP", { xp: payout }) : tr("pays {xp} XP", { xp: payout }));
  document.querySelector('[data-part="cap"]')?.replaceChildren(capNotice);
  const pasted = tr("This is the same code as in your solved lesson, so it does not show that you found the bug. To have a drill count in full, locate the bug before you fix it.");
  fill(part("afterword"), shareLine && sharing(shareLine), mayBePasted && el("p", { class: "note" }, pasted));
  await showHints(hints);
  if (debriefOpen && !part("debrief").hasChildNodes()) await showDebrief();
}

/** @param {string} line */
function sharing(line) {
  const copy = button(tr("Copy"), async () => {
    await navigator.clipboard.writeText(line);
    fill(copy, tr("Copied"));
  });
  const tomorrow = el("p", { class: "note" }, tr("To share, with no spoiler. There is a new case tomorrow."));
  // There is no clipboard on an insecure origin.
  return el("div", { class: "share" }, tomorrow, el("p", { class: "actions" }, el("code", {}, line), navigator.clipboard && copy));
}

/** @param {[number, number][]} hints */
async function showHints(hints) {
  const loading = hints.map(async ([bug, index]) => {
    const label = tr("Bug {bug}, hint {n} of {total}", numbered(bug, index));
    return el("div", { class: "hint", "data-hint": `${bug}-${index}` }, el("strong", {}, label), el("p", {}, await earned(`hint-${bug}-${index}`)));
  });
  const owned = await Promise.all(loading);
  if (owned.length <= part("hints").childElementCount) return;
  fill(part("hints"), owned);
  part("hints-panel").hidden = false;
}

async function showDebrief() {
  const html = await earned("debrief");
  if (part("debrief").hasChildNodes()) return;
  if (html) fill(part("debrief"), el("h2", { id: "debrief" }, tr("Debrief")), sanitised(html));
  startExamples(part("debrief"));
}
