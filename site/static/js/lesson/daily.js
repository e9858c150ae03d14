// The daily case's page. It has the bug that the terminal has on the same date.

import { el, fill, part, reporting } from "../dom.js";
import { startMasthead } from "../masthead.js";
import { dayOf, fetchJson, pageData } from "../page.js";
import { allDrafts } from "../progress/drafts.js";
import { watchStanding } from "../progress/log.js";
import { tr } from "../text.js";
import { openPlanted } from "./planted.js";

// Python's `date.toordinal()` of the day on which JavaScript's clock starts.
const FIRST_ORDINAL = 719_163;
const MILLISECONDS_A_DAY = 86_400_000;

const today = dayOf(new Date());
const begun = Object.keys(allDrafts()).flatMap((id) => /^daily-(\d{4}-\d\d-\d\d)$/.exec(id)?.slice(1) ?? []);
const asked = new URLSearchParams(location.search).get("day") ?? "";
const day = begun.includes(asked) && asked < today ? asked : today;

async function open() {
  const days = await fetchJson(pageData("data").days);
  const own = await fetchJson(days[(FIRST_ORDINAL + Date.parse(day) / MILLISECONDS_A_DAY) % days.length]);
  const code = await fetchJson(own.code);
  const { file, line, right, wrong } = own.edit;
  const lines = code.files[file].split(/(?<=\n)/);
  const planted = { [file]: lines.slice(0, line - 1).join("") + wrong + lines.slice(line - 1).join("").slice(right.length) };
  const solution = { [file]: code.files[file] };
  await openPlanted({
    ...code,
    ...own,
    title: tr("The case of {date}", { date: day }),
    pricing: { ...own.pricing, lesson: `daily-${day}` },
    files: { ...code.files, ...planted },
    planted,
    given: { solution, versions: { 0: solution, 1: {} } },
  });
}

watchStanding(({ dailies }) => {
  const others = [...new Set([today, ...begun])].filter((each) => each !== day && each <= today && !dailies.includes(each));
  const links = others.sort().map((date) => el("li", {}, el("a", { href: `?day=${date}` }, tr("The case of {date}", { date }))));
  fill(part("unfinished"), links.length && [el("h2", {}, tr("Still open")), el("ul", {}, links)]);
});
reporting(open)();
startMasthead();
