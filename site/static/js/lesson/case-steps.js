// How far the learner is with each bug, and what their own tests show.

import { el } from "../dom.js";
import { plural, tr } from "../text.js";
import { play } from "./lesson.js";

const MOST_TESTS_SHOWN = 4;

/** For a case, a line for each bug. Elsewhere, only those located but not fixed. @param {any} report @param {number[]} located */
export function steps(report, located) {
  /** @type {{ number: number, fixed: boolean, reproduced: boolean }[]} */
  const bugs = report.bugs;
  if (!report.isCase) {
    const found = bugs.filter(({ number, fixed }) => !fixed && located.includes(number)).map(({ number }) => number);
    return [found.length && el("p", { class: "done" }, plural(found.length, "Located: bug {bugs}", "Located: bugs {bugs}", { bugs: found.join(", ") }))];
  }
  /** @param {boolean} isDone @param {string} done @param {string} notDone */
  const step = (isDone, done, notDone) => el("span", { class: isDone ? "done" : "note" }, isDone ? done : notDone);
  const lines = bugs.map(({ number, fixed, reproduced }) =>
    el(
      "p",
      { class: "step-line" },
      el("strong", {}, tr("Bug {n}", { n: number })),
      step(reproduced, tr("reproduced"), tr("not reproduced")),
      step(located.includes(number), tr("located"), tr("not located")),
      step(fixed, tr("fixed"), tr("not fixed")),
    ),
  );
  const isFixedFirst = bugs.some(({ fixed, reproduced }) => fixed && !reproduced);
  return [...lines, ...ownTests(report.tests), isFixedFirst && el("p", {}, tr("Keep your fix: a test still counts, as it is also tried on the code with the bug."))];
}

/** What each counts for, those that count for nothing first. @param {any[]} tests */
function ownTests(tests) {
  if (!tests.length) return [el("p", {}, tr("First make a bug happen: write a test in {file}", { file: Object.keys(play.blankTests)[0] }))];
  const sorted = tests.toSorted((a, b) => Number(!a.reason) - Number(!b.reason));
  const lines = sorted.map(({ name: test, reason, reproduces }) =>
    reason
      ? el("p", {}, tr("{test} does not count: {reason}.", { test, reason }))
      : el("p", { class: "done" }, plural(reproduces.length, "{test} reproduces bug {bugs}.", "{test} reproduces bugs {bugs}.", { test, bugs: reproduces.join(", ") })),
  );
  const rest = lines.splice(MOST_TESTS_SHOWN);
  return [...lines, rest.length && el("details", {}, el("summary", {}, plural(rest.length, "... {n} more test", "... {n} more tests")), rest)];
}
