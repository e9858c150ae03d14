// The profile: level, streak, badges, calendar, and carrying progress elsewhere.

import { ask, button, el, fill, part, reporting, withdraw } from "./dom.js";
import { startMasthead } from "./masthead.js";
import { dayOf, language, pageData } from "./page.js";
import { changes, damages, nameOf, restorationOf } from "./progress/damage.js";
import { watchStanding } from "./progress/log.js";
import { askToPersist, remove } from "./progress/storage.js";
import { exportProgress, importProgress } from "./progress/transfer.js";
import { plural, tr } from "./text.js";

const WEEKS = 26;

/** @param {Record<string, number>} activity */
function calendar(activity) {
  const today = new Date();
  const length = 7 * (WEEKS - 1) + ((today.getDay() + 6) % 7) + 1;
  const days = Array.from({ length }, (_, index) => {
    return new Date(today.getFullYear(), today.getMonth(), today.getDate() - length + 1 + index, 12);
  });
  const cells = days.flatMap((day) => {
    const count = activity[dayOf(day)] ?? 0;
    const date = day.toLocaleDateString(language, { dateStyle: "medium" });
    const title = `${date}: ${plural(count, "{n} run", "{n} runs")}`;
    const cell = el("i", { title, "data-level": [1, 5, 20].filter((least) => count >= least).length });
    const month = day.getDate() <= 7 && day.toLocaleDateString(language, { month: "short" });
    return day.getDay() === 1 ? [el("span", {}, month), cell] : [cell];
  });
  const active = days.filter((day) => activity[dayOf(day)]).length;
  const label = plural(active, "{n} active day in the last six months", "{n} active days in the last six months");
  return [el("div", { class: "calendar", role: "img", "aria-label": label }, cells), el("p", { class: "note", "aria-hidden": "true" }, label)];
}

/** @param {import("./progress/log.js").Standing} standing */
function show(standing) {
  const { xp, level, levelName, levelFrom, levelTo, streak, longestStreak } = standing;
  const toGo = tr("{xp} XP to level {n}", { xp: levelTo - xp, n: level + 1 });
  const solved = Object.values(standing.lessons).filter(({ state }) => state === "solved").length;
  /** @param {string} label @param {string} figure @param {...import("./dom.js").Child} rest */
  const tile = (label, figure, ...rest) =>
    el("div", { class: "tile card" }, el("p", { class: "eyebrow" }, label), el("p", { class: "figure" }, figure), rest);
  fill(
    part("tiles"),
    tile(
      tr("Level {n}", { n: level }),
      levelName,
      el("progress", { max: levelTo - levelFrom, value: xp - levelFrom, "aria-label": toGo }),
      el("p", { class: "note" }, toGo),
    ),
    tile(tr("Earned"), tr("{xp} XP", { xp }), el("p", { class: "note" }, plural(solved, "{n} lesson solved", "{n} lessons solved"))),
    tile(tr("Streak"), plural(streak, "{n} day", "{n} days"), el("p", { class: "note" }, tr("best {n}", { n: longestStreak }))),
  );
  fill(part("calendar"), calendar(standing.activity));
  fill(
    part("badges"),
    standing.badges.map(({ icon, title, description, earned }) =>
      el(
        "li",
        { class: earned ? "badge card earned" : "badge" },
        el("span", { class: "icon", "aria-hidden": "true" }, icon),
        el("p", {}, el("strong", {}, title), el("span", { class: "unseen" }, ` (${earned ? tr("Earned") : tr("Not earned yet")}) `), description),
      ),
    ),
  );
}

function showDamage() {
  const items = damages().map(([name, damage]) => {
    const discard = async () => {
      if (await ask(tr("Discard this text for good?"), tr("Discard"))) remove(name);
      showDamage();
    };
    const summary = el("summary", {}, nameOf(damage), damage.isRestored && [" ", el("span", { class: "note" }, `· ${restorationOf(damage)}`)]);
    return el("details", { class: "card tile" }, summary, el("pre", { tabindex: 0 }, readable(damage.text)), button(tr("Discard"), discard));
  });
  fill(part("damaged"), items);
  part("repair").hidden = damages().every(([, { isRestored }]) => isRestored);
  part("damage").hidden = !items.length;
}

/** With the lines and quotes of a draft as they were typed, so that it can be copied back. @param {string} text */
const readable = (text) => text.replace(/\\([n"\\])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));

async function showPersistence() {
  const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
  const insist = async () => {
    await askToPersist();
    await showPersistence();
  };
  const risk = tr("This browser has not promised to keep your progress when it is short of room, so export it now and then.");
  fill(part("persistence"), isPersistent ? tr("This browser has promised to keep your progress until you clear it.") : [risk, " ", button(tr("Ask it again"), insist, "link")]);
}

const picker = /** @type {HTMLInputElement} */ (part("import"));
picker.addEventListener(
  "change",
  reporting(async () => {
    const file = picker.files?.[0];
    if (!file) return;
    withdraw("action");
    fill(part("imported"), tr("Importing…"));
    try {
      const { message, undo } = await importProgress(file, Object.keys(pageData("data").lessons));
      const takeBack = async () => {
        await undo?.();
        fill(part("imported"), tr("The import is taken back."));
        picker.focus();
      };
      fill(part("imported"), message, undo && [" ", button(tr("Undo the import"), takeBack)]);
      part("imported").scrollIntoView({ block: "nearest" });
    } catch (error) {
      fill(part("imported"));
      throw error;
    } finally {
      picker.value = "";
    }
  }),
);
part("export").addEventListener("click", reporting(exportProgress));
changes.addEventListener("change", showDamage);
watchStanding(show);
reporting(showPersistence)();
startMasthead();
