// A drill's page.

import { el, fill, part, reporting } from "../dom.js";
import { startMasthead } from "../masthead.js";
import { fetchJson, home, pageData } from "../page.js";
import { refresh } from "../progress/log.js";
import { runtime } from "../python/python.js";
import { tr } from "../text.js";
import { openPlanted } from "./planted.js";

const id = new URLSearchParams(location.search).get("id") ?? "";

async function open() {
  if (!part("stage").hidden) return;
  const { planted } = await fetchJson(pageData("data").drills);
  const drill = planted.find((/** @type {any} */ each) => each.id === id);
  if (!drill) return fill(part("story"), el("p", {}, tr("This site has no such drill. Its lesson may have changed.")));
  // A drill is its lesson's solution, but for one line.
  if ((await refresh()).lessons[drill.source]?.state !== "solved") {
    const href = new URL(`lessons/${encodeURIComponent(drill.source)}/index.html`, home).href;
    const why = tr("This drill would give away a lesson that you have not solved yet.");
    return fill(part("story"), el("p", {}, why, " ", el("a", { href }, tr("Solve that lesson first."))));
  }
  const play = await fetchJson(drill.url);
  await openPlanted({ ...play, planted: play.files });
}

Object.assign(part("another"), { search: new URLSearchParams({ after: id }) });
runtime.addEventListener("retry", reporting(open));
reporting(open)();
startMasthead();
