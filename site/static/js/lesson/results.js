// The checks' results: each failure with its source, values, frames and output.

import { button, el } from "../dom.js";
import { plural, tr } from "../text.js";

const LINES_ABOVE = 10;
const LINES_BELOW = 3;

/** @typedef {{ goTo: (place: import("./editor.js").Place) => void, trace: (check: any) => unknown }} Actions */

/** @param {string[]} lines @param {(line: string, index: number) => string} classOf */
export function listing(lines, classOf) {
  const rows = lines.map((line, index) => el("span", { class: `row ${classOf(line, index)}` }, `${line}\n`));
  return el("pre", { class: "listing", tabindex: 0 }, el("code", {}, rows));
}

/** @param {Record<string, string>} values @param {string[]} changed */
export function variables(values, changed = []) {
  const rows = Object.entries(values).map(([name, value]) =>
    el("div", { class: changed.includes(name) && "changed" }, el("dt", {}, name), el("dd", {}, value)),
  );
  return rows.length > 0 && el("dl", { class: "variables" }, rows);
}

/** @param {string} text @param {string} heading */
function printed(text, heading = tr("Your code printed:")) {
  return text && el("figure", { class: "printed" }, el("figcaption", {}, heading), el("pre", { tabindex: 0 }, el("samp", {}, text)));
}

/** @param {{ rows: string[][], diff: string[] }} comparison */
function compared({ rows, diff }) {
  /** @type {Record<string, string>} */
  const kinds = { "-": "good", "+": "bad" };
  const sides = rows.map(([label, value, sign]) => el("div", { class: kinds[sign] }, el("dt", {}, label), el("dd", {}, value)));
  const legend = rows.map(([label, , sign]) => `${sign} ${label}`);
  return [el("dl", { class: "comparison" }, sides), diff.length && listing([...legend, "", ...diff], (line) => kinds[line[0]] ?? "")];
}

/** @param {any} frame @param {Actions} actions */
function frameOf(frame, { goTo }) {
  const inside = frame.function !== "<module>" && ` ${tr("in {function}", frame)}`;
  return el(
    "div",
    { class: "call" },
    el("p", {}, button(`${frame.file}:${frame.line}`, () => goTo(frame), "link"), inside),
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

/** @param {any} failure @param {Actions} actions */
function explained(failure, actions) {
  const { comparison, message, explanation, check_source: source, check_line: here } = failure;
  const remark = comparison ? failure.remark : message;
  return [
    source.length && around(source, here),
    failure.calls.length && listing(failure.calls, () => ""),
    variables(failure.case),
    ...failure.frames.map((/** @type {any} */ frame) => frameOf(frame, actions)),
    remark && el("p", { class: "message" }, remark),
    explanation && el("p", { class: "explanation" }, explanation),
    ...(comparison ? compared(comparison) : []),
  ];
}

/** @param {any} check @param {boolean} open @param {Actions} actions */
function checkOf(check, open, actions) {
  /** @type {Record<string, string>} */
  const labels = { passed: tr("passed"), failed: tr("failed"), timeout: tr("timed out"), crashed: tr("crashed"), skipped: tr("skipped") };
  const heading = [el("span", { class: "name" }, check.name), el("span", { class: "outcome" }, labels[check.status])];
  const trace = check.detail && !check.id.startsWith("forbid::") && button(tr("Step through"), () => actions.trace(check));
  const body = [...(check.detail ? explained(check.detail, actions) : []), printed(check.output), trace].filter(Boolean);
  const content = body.length
    ? el("details", { open }, el("summary", {}, heading), el("div", { class: "detail" }, body))
    : el("div", { class: "summary" }, heading);
  return el("li", { class: `check ${check.status}` }, content);
}

/** @param {any} report @returns {any[]} */
export function failuresOf(report) {
  return report.checks.filter((/** @type {any} */ check) => check.detail);
}

/** @param {any} report @param {Actions} actions */
export function results(report, actions) {
  const failures = failuresOf(report);
  const rest = report.checks.filter((/** @type {any} */ check) => !check.detail && !check.withheld);
  const sealed = report.checks.filter((/** @type {any} */ check) => check.sealed);
  const sealedPasses = sealed.filter((/** @type {any} */ check) => ["passed", "skipped"].includes(check.status));
  const failed = failures.map((check, index) => checkOf(check, index === 0, actions));
  const passed = rest.map((/** @type {any} */ check) => checkOf(check, false, actions));
  // A print that the open failure never reaches would otherwise seem to be ignored.
  const talkative = !failures[0]?.output && report.checks.find((/** @type {any} */ check) => check.output);
  return [
    ...report.notes.map((/** @type {string} */ note) => el("p", { class: "note" }, note)),
    report.error && el("div", { class: "card detail load-error" }, el("h3", {}, tr("Your code did not load")), explained(report.error, actions)),
    printed(report.output, tr("Printed while loading:")),
    failed.length && el("ul", { class: "checks card" }, failed),
    talkative && printed(talkative.output, tr("Printed in {check}:", { check: talkative.name })),
    sealed.length && el("p", { class: "note" }, tr("Sealed checks: {n} of {total} pass.", { n: sealedPasses.length, total: sealed.length })),
    passed.length &&
      el("details", { class: "card passing" }, el("summary", {}, plural(passed.length, "{n} check passes", "{n} checks pass")), el("ul", { class: "checks" }, passed)),
  ];
}
