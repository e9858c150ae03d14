// The learner names the line of a bug, and is told whether it is there.

import { ask, el, fill, part } from "../dom.js";
import { move } from "../progress/log.js";
import { tr } from "../text.js";
import { account, rule, showAccount } from "./account.js";
import { earned, play } from "./lesson.js";
import { bringUp } from "./panels.js";

/**
 * @param {import("./editor.js").Place} place @param {import("./editor.js").Editor} editor
 * @param {import("./checking.js").Checking} checking
 */
export async function locate({ file, line }, editor, checking) {
  if (!(file in play.files)) return tell(tr("A bug is in the lesson's own code. Open one of its files, and name a line there."));
  const [text, place] = [editor.texts[file], `${file}:${line}`];
  const code = text.split("\n")[line - 1].trim();
  // Not refused: a bug of missing code may have only blank lines beside it.
  const source = code ? el("pre", {}, el("code", {}, code)) : el("p", { class: "hint" }, tr("This line is blank. Name it only if you think that code is missing there."));
  // Asked before the line is judged, and the same for every line, so that the question tells nothing.
  const { cost } = await rule("offer_guess");
  const question = cost ? tr("Is a bug at {place}? A wrong line costs {cost} XP.", { place, cost }) : tr("Is a bug at {place}?", { place });
  if (!(await ask(question, tr("It is here"), source))) return;
  const report = await checking.current();
  const values = { report, locations: await earned("locations"), place: { file, line, starter: play.files[file], text } };
  const { guess, missCost } = await rule("judge_guess", values);
  const { badges } = await move(play.pricing, "guess", guess);
  await showAccount();
  if (guess.bug !== null) {
    const yes = tr("Yes: bug {n} is at {place}, or right beside it.", { n: guess.bug, place });
    tell([yes, ...badges.map(({ title }) => tr("New badge: {title}", { title }))].join(" "), "done");
  } else if (missCost) {
    tell(tr("No bug is at {place}. That cost {cost} XP; the lesson now pays {left} XP.", { place, cost: missCost, left: account.payout }));
  } else {
    tell(tr("No bug is at {place}. That was free.", { place }));
  }
}

/** @param {string} text */
function tell(text, className = "") {
  fill(part("guess"), el("span", { class: className }, text));
  bringUp("guess");
}
