// A traced check as a slider, with the current line lit and the variables beside it.

import { button, el, fill } from "../dom.js";
import { tr } from "../text.js";
import { listing } from "./listing.js";
import { valueTrees } from "./value-trees.js";

/** @param {any} step */
function narrate(step) {
  /** @type {Record<string, string>} */
  const sentences = {
    check: tr("The check runs this line."),
    call: tr("{function}() is called.", step),
    line: tr("Line {line} runs.", step),
    back: tr("Back in {function}(), line {line} ends.", step),
    return: `${step.function}() ${tr("returns {value}", step)}`,
    raise: `${step.function}() ${tr("raises {value}", step)}`,
    limit: tr("The trace stops here: it is too long."),
  };
  return sentences[step.kind];
}

/**
 * @param {HTMLElement} parent @param {string} name @param {any[]} steps @param {Record<string, string>} files as they were traced
 * @param {{ close: () => void, stepInto: (call: any) => unknown, start: number }} options
 */
export function stepper(parent, name, steps, files, { close, stepInto, start }) {
  const slider = el("input", { type: "range", min: 1, max: steps.length, value: start + 1, "aria-label": tr("Step") });
  const [counter, story, place] = [el("span", { class: "note" }), el("p", { "aria-live": "polite" }), el("p", { class: "note" })];
  const [source, values] = [el("div", { class: "source" }), el("div", { class: "values", tabindex: 0, role: "group", "aria-label": tr("Variables") })];
  const enter = button(tr("Step into"), () => stepInto(steps[slider.valueAsNumber - 1]));
  /** Those that the learner has opened or closed, which stay so from step to step. @type {Map<string, boolean>} */
  const toggled = new Map();
  let shownFile = "";

  function show() {
    const step = steps[slider.valueAsNumber - 1];
    const past = steps.slice(0, slider.valueAsNumber - 1);
    const checkLine = past.findLast(({ kind }) => kind === "check")?.source;
    if (step.file !== shownFile || !step.file) {
      shownFile = step.file;
      fill(source, listing(step.file ? files[step.file].trimEnd().split("\n") : [step.source], () => ""));
      source.classList.toggle("numbered", Boolean(step.file));
    }
    const pre = /** @type {HTMLElement} */ (source.firstElementChild);
    const row = /** @type {HTMLElement | undefined} */ (pre.querySelectorAll(".row")[step.file ? step.line - 1 : 0]);
    pre.querySelector(".lit")?.classList.remove("lit");
    row?.classList.add("lit");
    if (row) pre.scrollTop = row.offsetTop - Math.max(0, pre.clientHeight - row.offsetHeight) / 2;
    fill(counter, `${slider.value} / ${steps.length}`);
    fill(story, narrate(step));
    enter.hidden = !step.is_folded;
    fill(place, step.file && el("code", {}, step.file), step.file && checkLine && [" ← ", el("code", {}, checkLine)]);
    const before = Object.assign({}, ...past.filter(({ call }) => call && call === step.call).map(({ trees }) => trees));
    fill(values, el("p", { class: "eyebrow" }, tr("Variables")), valueTrees(before, step, toggled));
    const changed = /** @type {HTMLElement | null} */ (values.querySelector(".changed:not(:has(.changed))"));
    if (changed) values.scrollTop = changed.offsetTop - values.clientHeight / 2;
  }

  /** @param {number} by */
  const shift = (by) => () => {
    slider.valueAsNumber += by;
    show();
  };
  slider.addEventListener("input", show);
  const panel = el(
    "section",
    { class: "stepper card", "aria-label": tr("Step through") },
    el("header", {}, el("h3", {}, name), button(tr("Close"), close)),
    el("div", { class: "slider" }, button(tr("Back"), shift(-1)), slider, button(tr("Forward"), shift(1)), counter),
    el("div", { class: "story-line" }, story, enter),
    el("div", { class: "panes" }, source, values),
    place,
  );
  fill(parent, panel);
  show();
}
