// Offers the drill that is most due, and shows the strong and the weak patterns.

import { el, fill, part, reporting } from "./dom.js";
import { startMasthead } from "./masthead.js";
import { fetchJson, home, localTime, pageData } from "./page.js";
import { events } from "./progress/log.js";
import { consult, runtime } from "./python/python.js";
import { tr } from "./text.js";

async function show() {
  const offer = part("offer");
  const none = tr("Solve a lesson first: drills are made from those.");
  if (!events().length) return fill(offer, none);
  const { planted, titles } = await fetchJson(pageData("data").drills);
  fill(offer, tr("Loading Python…"));
  // The drill that the learner has just left, even if its page had no time to log that.
  const left = new URLSearchParams(location.search).get("after");
  const others = planted.filter((/** @type {any} */ drill) => drill.id !== left);
  const values = () => ({ events: events(), now: localTime(), planted: others });
  const { next, available, patterns } = await consult("practice", values, pageData("runtime").scheduler).finally(() => fill(offer));

  const href = new URL(`drill/index.html?${new URLSearchParams({ id: next })}`, home).href;
  if (next && left !== null) return location.replace(href);
  const done = tr("You have done every drill here. Solve another lesson for more, or run bugkata drill in a terminal.");
  fill(offer, next ? el("a", { class: "button", href }, tr("Start a drill")) : available || left ? done : none);
  /** @param {string} heading @param {boolean} strong */
  const tile = (heading, strong) => {
    /** @type {{ pattern: string, strong: boolean }[]} */
    const own = patterns.filter((/** @type {any} */ each) => each.strong === strong);
    const names = own.map(({ pattern }) => el("li", {}, titles[pattern] ?? pattern.replaceAll("-", " ")));
    return own.length && el("section", { class: "tile card" }, el("h2", {}, heading), el("ul", {}, names));
  };
  fill(part("patterns"), tile(tr("Weak"), false), tile(tr("Strong"), true));
}

runtime.addEventListener("retry", reporting(show));
reporting(show)();
startMasthead();
