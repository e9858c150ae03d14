// A lesson's page.

import { fill, offerReload, part, reporting } from "../dom.js";
import { startMasthead } from "../masthead.js";
import { watchStanding } from "../progress/log.js";
import { writeIfPossible } from "../progress/storage.js";
import { tr } from "../text.js";
import { startChapter } from "./chapter.js";
import { startExamples } from "./examples.js";
import { play } from "./lesson.js";

/** From the standing, which needs no Python: a terminal-only lesson's page never starts it. */
function watchSolved() {
  const offered = part("worth").textContent;
  let wasSolved = false;
  watchStanding(({ lessons }) => {
    const own = lessons[play.pricing.lesson];
    const isSolved = own?.state === "solved";
    if (isSolved || wasSolved) fill(part("worth"), isSolved ? tr("earned {xp} XP", { xp: own.xp }) : offered);
    if (!play.bundle) part("solved").hidden = !isSolved;
    wasSolved = isSolved;
  });
}

writeIfPossible("current", play.pricing.lesson);
if (play.actions.includes("complete")) startChapter();
if (play.actions.includes("edit")) watchSolved();
if (play.bundle) startExamples();
// The editor is most of the JavaScript, so it is loaded only where there is code to edit.
if (play.bundle && play.actions.includes("edit")) {
  await reporting(async () => (await import("./exercise.js").catch(offerReload)).startExercise())();
}
startMasthead();
