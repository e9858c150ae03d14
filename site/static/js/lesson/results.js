// The checks' results: each failure with what went wrong first, then its frames, source and output.

import { button, el } from "../dom.js";
import { plural, tr } from "../text.js";
import { listing, variables } from "./listing.js";

const LINES_ABOVE = 10;
const LINES_BELOW = 3;

/**
 * @typedef {import("./editor.js").Place} Place
 * @typedef {{
 *   goTo: (place: Place) => void, trace: (check: any) => unknown, placeOfCheck: (check: any, failure: any) => Place | undefined,
 * }} Actions
 */

/** @param {string} text @param {string} heading */
function printed(text, heading = tr("Your code printed:")) {
  return text && el("figure", { class: "printed" }, el("figcaption", {}, heading), el("pre", { tabindex: 0 }, el("samp", {}, text)));
}

/** @type {Record<string, string>} */
const SIGNS = { "-": "good", "+": "bad" };

/** @param {{ rows: string[][] }} comparison */
function sides({ rows }) {
  return el("dl", { class: "comparison" }, rows.map(([label, value, sign]) => el("div", { class: SIGNS[sign] }, el("dt", {}, label), el("dd", {}, value))));
}

/** @param {{ rows: string[][], diff: string[] }} comparison */
function difference({ rows, diff }) {
  const legend = rows.map(([label, , sign]) => `${sign} ${label}`);
  return diff.length && listing([...legend, "", ...diff], (line) => SIGNS[line[0]] ?? "");
}

/** @param {Place} place @param {Actions} actions */
const linkTo = (place, { goTo }) => button(`${place.file}:${place.line}`, () => goTo(place), "link");

/** @param {any} frame @param {Actions} actions */
function frameOf(frame, actions) {
  const inside = frame.function !== "<module>" && ` ${tr("in {function}", frame)}`;
  return el(
    "div",
    { class: "call" },
    el("p", {}, linkTo(frame, actions), inside),
    listing([frame.source], () => ""),
    variables(frame.variables),
    frame.omitted && el("p", { class: "note" }, plural(frame.omitted, "... {n} more call ...", "... {n} more calls ...")),
  );
}

/** The lines that lead up to the failing one, so that the values stay in view.
 * @param {string[]} source @param {number} here */
function around(source, here) {
  const skipped = Math.max(0, here - LINES_ABOVE);
  const lines = source.slice(0, here + 1 + LINES_BELOW);
  if (skipped > 1) lines.splice(1, skipped, "    ...");
  return listing(lines, (_, index) => (index === (skipped > 1 ? here - skipped + 1 : here) ? "lit" : ""));
}

/** @param {any} check null for the loading @param {any} failure @param {Actions} actions */
function explained(check, failure, actions) {
  const { comparison, message, explanation, check_source: source, check_line: here } = failure;
  const remark = comparison ? failure.remark : message;
  const place = check && actions.placeOfCheck(check, failure);
  const lead = el(
    "div",
    { class: "lead" },
    comparison && source[here] && listing([source[here].trim()], () => "lit"),
    failure.calls.length && listing(failure.calls, () => ""),
    variables(failure.case),
    remark && el("p", { class: "message" }, remark),
    comparison && sides(comparison),
    explanation && el("p", { class: "explanation" }, explanation),
  );
  return [
    lead,
    comparison && difference(comparison),
    // The innermost first, as it is nearest to the message.
    ...failure.frames.toReversed().map((/** @type {any} */ frame, /** @type {number} */ index, /** @type {any[]} */ all) =>
      frameOf({ ...frame, omitted: all[index + 1]?.omitted }, actions),
    ),
    source.length && el("div", { class: "call" }, el("p", {}, place ? linkTo(place, actions) : tr("The check")), around(source, here)),
  ];
}

/** @param {any} check @param {boolean} open @param {Actions} actions */
function checkOf(check, open, actions) {
  /** @type {Record<string, string>} */
  const labels = { passed: tr("passed"), failed: tr("failed"), timeout: tr("timed out"), crashed: tr("crashed"), skipped: tr("skipped") };
  const heading = [el("span", { class: "name" }, check.name), el("span", { class: "outcome" }, labels[check.status])];
  const trace = check.detail && /^(?!forbid::).*::/.test(check.id) && button(tr("Step through"), () => actions.trace(check));
  const body = [...(check.detail ? explained(check, check.detail, actions) : []), printed(check.output), trace].filter(Boolean);
  const content = body.length
    ? el("details", { open }, el("summary", {}, heading), el("div", { class: "detail" }, body))
    : el("div", { class: "summary" }, heading);
  return el("li", { class: `check ${check.status}` }, content);
}

/** The learner's own tests first. @param {any} report @returns {any[]} */
export function failuresOf(report) {
  return [...(report.error ? [] : report.tests), ...report.checks].filter((check) => check.detail);
}

/** @param {any} report */
function sealedCount({ checks, untried, isCase }) {
  const sealed = checks.filter((/** @type {any} */ check) => check.sealed);
  const passes = sealed.filter((/** @type {any} */ check) => ["passed", "skipped"].includes(check.status));
  // In a case, a count would tell of a bug that the learner has not yet made show.
  if (isCase || !sealed.length) return "";
  const count = tr("Sealed checks: {n} of {total} pass.", { n: passes.length, total: sealed.length });
  return untried ? `${count} ${tr("The other {n} run once every bug is fixed.", { n: untried })}` : count;
}

/** @param {any} report @param {Actions} actions */
export function results(report, actions) {
  const failures = failuresOf(report);
  const all = [...(report.error ? [] : report.tests), ...report.checks];
  const failed = failures.map((check, index) => checkOf(check, index === 0, actions));
  const passed = all.filter((check) => !check.detail && !check.withheld).map((check) => checkOf(check, false, actions));
  // A print that the open failure never reaches would otherwise seem to be ignored.
  const talkative = !failures[0]?.output && all.find((check) => check.output);
  return [
    ...report.notes.map((/** @type {string} */ note) => el("p", { class: "note" }, note)),
    report.error && el("div", { class: "card detail load-error" }, el("h3", {}, tr("Your code did not load")), explained(null, report.error, actions)),
    failed.length && el("ul", { class: "checks card" }, failed),
    printed(report.output, tr("Printed while loading:")),
    talkative && printed(talkative.output, tr("Printed in {check}:", { check: talkative.name })),
    sealedCount(report) && el("p", { class: "note" }, sealedCount(report)),
    passed.length &&
      el("details", { class: "card passing" }, el("summary", {}, plural(passed.length, "{n} check passes", "{n} checks pass")), el("ul", { class: "checks" }, passed)),
  ];
}
