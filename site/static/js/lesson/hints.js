// Buying a hint. Python names the prices; the text loads once it is owned.

import { ask, el, fill, part } from "../dom.js";
import { move } from "../progress/log.js";
import { tr } from "../text.js";
import { numbered, rule, showAccount } from "./account.js";
import { earned, play, runnable } from "./lesson.js";
import { bringUp } from "./panels.js";

/** @typedef {{ offer: { bug: number, index: number, cost: number }, left: number }} Priced */

/** @param {any} report of the code as it stands */
export async function buyHint(report) {
  const { stops_loading } = (await runnable()).bundle.key;
  const { refusal, offers } = await rule("offer_hints", { report, stops_loading });
  fill(part("refusal"), refusal);
  if (refusal) return bringUp("refusal");
  const offer = await choose(offers);
  if (!offer) return;
  // Fetched first, so that nobody pays for a hint that does not arrive.
  await earned(`hint-${offer.bug}-${offer.index}`);
  await move(play.pricing, "hint", offer);
  await showAccount();
  bringUp("hints-panel", part("hints").querySelector(`[data-hint="${offer.bug}-${offer.index}"]`));
}

/** @param {Priced[]} offers one for each bug that has a hint to sell */
async function choose(offers) {
  if (offers.length === 1 && !offers[0].offer.cost) return offers[0].offer;
  const [question, yes] = [el("span"), el("span")];
  const options = offers.map(({ offer }) => el("option", {}, tr("Bug {n}", { n: offer.bug })));
  const bugs = el("select", {}, options);
  function show() {
    const { offer, left } = offers[bugs.selectedIndex];
    const values = { ...numbered(offer.bug, offer.index), cost: offer.cost, left };
    fill(question, offer.cost ? tr("Hint {n} of {total} for bug {bug} costs {cost} XP; the lesson would then pay {left} XP.", values) : tr("Hint {n} of {total} for bug {bug} is free.", values));
    fill(yes, offer.cost ? tr("Buy for {cost} XP", offer) : tr("Show it"));
  }
  bugs.addEventListener("change", show);
  show();
  const isAgreed = await ask(question, yes, offers.length > 1 && el("label", {}, tr("A hint for"), bugs));
  return isAgreed ? offers[bugs.selectedIndex].offer : undefined;
}
