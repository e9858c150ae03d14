// A drill's page: an exercise whose story and code arrive as data.

import { el, fill, part, reporting, sanitised } from "../dom.js";
import { startMasthead } from "../masthead.js";
import { showAccount } from "./aids.js";
import { startExercise } from "./exercise.js";
import { play } from "./lesson.js";

fill(part("title"), play.title);
fill(part("story"), sanitised(play.story ?? ""), play.forbid && el("p", { class: "note" }, play.forbid));
part("editor").style.setProperty("--lines", String(Math.max(...Object.values(play.files).map((text) => text.split("\n").length))));
startExercise();
// What it pays depends on what the day's drills have paid already.
reporting(showAccount)();
startMasthead();
