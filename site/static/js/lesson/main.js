// A lesson's page.

import { offerReload, reporting } from "../dom.js";
import { startMasthead } from "../masthead.js";
import { writeIfPossible } from "../progress/storage.js";
import { startChapter } from "./chapter.js";
import { startExamples } from "./examples.js";
import { play, pricing } from "./lesson.js";

writeIfPossible("current", pricing.lesson);
const isChapter = !Object.keys(play.files).length;
if (isChapter) startChapter();
if (play.bundle) startExamples();
// Only an exercise needs the editor, which is most of the JavaScript.
if (play.bundle && !isChapter) await reporting(async () => (await import("./exercise.js").catch(offerReload)).startExercise())();
startMasthead();
