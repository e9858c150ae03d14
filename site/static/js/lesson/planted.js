// Opens a drill or a daily case: an exercise whose story and code arrive as data.

import { el, fill, offerReload, part, reporting, sanitised } from "../dom.js";
import { move } from "../progress/log.js";
import { usePlay } from "./lesson.js";

/** @param {typeof import("./lesson.js").play} play */
export async function openPlanted(play) {
  usePlay(play);
  fill(part("title"), play.title);
  fill(part("story"), sanitised(play.story ?? ""), play.forbid && el("p", { class: "note" }, play.forbid));
  const lines = Math.max(...Object.values(play.files).map((text) => text.split("\n").length));
  part("code").style.setProperty("--lines", String(lines));
  part("stage").hidden = false;
  (await import("./exercise.js").catch(offerReload)).startExercise();
  // This also shows what it pays, which for a drill depends on the day's others.
  reporting(() => move(play.pricing, "started"))();
}
