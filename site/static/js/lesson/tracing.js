// Has a check traced, and opens the stepper on it.

import { el, fill, part } from "../dom.js";
import { run } from "../python/python.js";
import { tr } from "../text.js";
import { isOwnTest, play, runnable } from "./lesson.js";
import { bringUp } from "./panels.js";
import { stepper } from "./stepper.js";

/** @param {any} check @param {any} report @param {import("./lesson.js").Files} changes that the report is about */
export async function trace(check, report, changes) {
  const place = part("stepper");
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  /** @type {any[]} */
  const siblings = isOwnTest(check.id) ? report.tests : report.checks;
  const isInTheWay = (/** @type {any} */ other) => ["timeout", "crashed"].includes(other.status) || !other.id.includes("::");
  const leaveOut = siblings.filter((other) => other !== check && isInTheWay(other)).map(({ id }) => id);
  const close = () => {
    fill(place);
    opener?.focus();
  };

  /** @param {string[]} entered the functions to step into @param {(steps: any[]) => number} start */
  async function show(entered, start) {
    fill(place, el("p", { class: "note" }, tr("Tracing...")));
    bringUp("stepper");
    const values = { texts: changes, focus: check, leave_out: leaveOut, step_into: entered };
    /** @type {any[]} */
    let steps;
    try {
      steps = await run("trace", await runnable(changes), values);
    } finally {
      fill(place);
    }
    /** @param {any} call */
    const stepInto = (call) => {
      const callsIn = (/** @type {any[]} */ all) => all.filter((step) => step.kind === "call" && step.function === call.function && step.depth === call.depth);
      return show([...entered, call.function], (deeper) => deeper.indexOf(callsIn(deeper)[callsIn(steps).indexOf(call)] ?? deeper.at(-1)));
    };
    if (!steps.length) fill(place, el("p", { class: "note" }, tr("This check cannot be traced.")));
    else stepper(place, check.name, steps, { ...play.files, ...changes }, { close, stepInto, start: start(steps) });
    bringUp("stepper");
    place.querySelector("input")?.focus({ preventScroll: true });
  }
  await show([], () => 0);
}
