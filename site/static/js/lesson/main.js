// A lesson's page.

import { offerReload, reporting } from "../dom.js";
import { startMasthead } from "../masthead.js";
import { writeIfPossible } from "../progress/storage.js";
import { startChapter } from "./chapter.js";
import { startExamples } from "./examples.js";
import { play } from "./lesson.js";

writeIfPossible("current", play.pricing.lesson);
if (play.actions.includes("complete")) startChapter();
if (play.bundle) startExamples();
// The editor is most of the JavaScript, so it is loaded only where there is code to edit.
if (play.bundle && play.actions.includes("edit")) {
  await reporting(async () => (await import("./exercise.js").catch(offerReload)).startExercise())();
}
startMasthead();
