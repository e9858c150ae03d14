// A traced check as a slider, with the current line lit and the variables beside it.

import { button, el, fill } from "../dom.js";
import { tr } from "../text.js";
import { listing, variables } from "./results.js";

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
 * @param {any} check @param {any[]} steps @param {Record<string, string>} files as they were traced
 * @param {() => void} close
 */
export function stepper(check, steps, files, close) {
  const slider = el("input", { type: "range", min: 1, max: steps.length, value: 1, "aria-label": tr("Step") });
  const [counter, story, place] = [el("span", { class: "note" }), el("p", { "aria-live": "polite" }), el("p", { class: "note" })];
  const [source, values] = [el("div", { class: "source" }), el("div", { class: "values" })];
  let shownFile = "";

  function show() {
    const step = steps[slider.valueAsNumber - 1];
    const past = steps.slice(0, slider.valueAsNumber);
    const own = past.filter(({ call }) => call && call === step.call);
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
    pre.scrollTop = (row?.offsetTop ?? 0) - pre.clientHeight / 2;
    fill(counter, `${slider.value} / ${steps.length}`);
    fill(story, narrate(step));
    fill(place, step.file && el("code", {}, step.file), step.file && checkLine && [" ← ", el("code", {}, checkLine)]);
    const known = Object.assign({}, ...own.map(({ changes }) => changes));
    fill(values, el("p", { class: "eyebrow" }, tr("Variables")), variables(known, Object.keys(step.changes)));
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
    el("header", {}, el("h3", {}, check.name), button(tr("Close"), close)),
    el("div", { class: "slider" }, button(tr("Back"), shift(-1)), slider, button(tr("Forward"), shift(1)), counter),
    story,
    el("div", { class: "panes" }, source, values),
    place,
  );
  show();
  return panel;
}
