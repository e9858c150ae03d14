// Buying the solution, and showing it as a difference from the code as it stands.

import { ask, el, fill, part } from "../dom.js";
import { move } from "../progress/log.js";
import { consult } from "../python/python.js";
import { tr } from "../text.js";
import { rule, showAccount } from "./account.js";
import { earned, play } from "./lesson.js";
import { listing } from "./listing.js";
import { bringUp } from "./panels.js";

/** @type {Record<string, string>} */
const SIGNS = { "-": "bad", "+": "good", "@": "faint" };

/** @param {import("./editor.js").Editor} editor */
export async function openSolution(editor) {
  const offer = await rule("offer_solution");
  const price = tr("The solution costs {cost} XP; the lesson would then pay {left} XP.", offer);
  if (offer.cost && !(await ask(price, tr("Buy for {cost} XP", offer)))) return;
  // Fetched first, so that nobody pays for a solution that does not arrive.
  await earned("solution");
  await move(play.pricing, "solution");
  await showDifference(editor);
  await showAccount();
  bringUp("solution-panel");
  part("solution-panel").querySelector("summary")?.focus({ preventScroll: true });
}

/** @param {import("./editor.js").Editor} editor */
export async function showDifference(editor) {
  const whole = Object.entries({ ...play.files, ...(await earned("solution")) });
  const lines = await consult("solution_diff", () => {
    const answer = editor.texts;
    const solution = Object.fromEntries(whole.filter(([name, text]) => text !== answer[name]));
    return { solution, answer: Object.fromEntries(Object.keys(solution).map((name) => [name, answer[name]])) };
  });
  fill(part("solution"), lines.length ? listing(lines, (line) => SIGNS[line[0]] ?? "") : el("p", {}, tr("Your code is the same as the solution.")));
}
