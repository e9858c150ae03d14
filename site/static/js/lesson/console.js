// A console in which the learner's program, or a Python prompt, takes what they type.

import { button, el, fill, part, reporting } from "../dom.js";
import { isSame } from "../progress/drafts.js";
import { run } from "../python/python.js";
import { tr } from "../text.js";
import { isOwnTest, play, runnable } from "./lesson.js";
import { bringUp } from "./panels.js";
import { changesIn } from "./work.js";

const PLACE = /File "([^"\n]+)", line (\d+)/g;

/** Writing a test is no change to the code. @param {import("./lesson.js").Files} files */
const codeIn = (files) => Object.fromEntries(Object.entries(files).filter(([name]) => !isOwnTest(name)));

/** Returns the function that opens it. @param {import("./editor.js").Editor} editor */
export function makeConsole(editor) {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const screen = el("samp");
  const line = el("input", { ...plain, "aria-label": tr("Type here, then press Enter"), hidden: true });
  const terminal = el("form", { class: "screen", tabindex: 0, "aria-label": tr("Console") }, el("span", { role: "log" }, screen), line);
  const state = el("span", { class: "note" });
  const staleness = el("p", { class: "hint", "aria-live": "polite", hidden: true });
  const words = el("input", plain);
  const endInput = button(tr("End the input"), () => type(null));
  /** @type {{ texts: import("./lesson.js").Files, program: string | null, arguments: string, modules: string[], seed: number, typed: (string | null)[] }} */
  let session;
  /** It outlasts a restart, after which the same lines are wanted again. @type {string[]} */
  const history = [];
  let recalled = 0;
  let isRenewed = false;

  const isStale = () => Boolean(session) && !isSame(codeIn(session.texts), codeIn(changesIn(editor.texts)));

  /** @param {string | null} program */
  function begin(program) {
    session = { texts: changesIn(editor.texts), program, arguments: program ? words.value : "", modules: play.modules, seed: Math.random(), typed: [] };
    isRenewed = false;
    fill(screen);
  }

  /** @param {string | null} program */
  async function start(program) {
    begin(program);
    await advance();
  }

  function showStaleness() {
    let text = isRenewed ? tr("The prompt has started again with your new code. The names that you had set are gone; ↑ brings back your lines.") : "";
    if (isStale() && session.program) text = tr("You have edited the code since this run began. Press Run {file} to use the new code.", { file: session.program });
    else if (isStale() && !line.hidden) text = tr("You have edited the code. Your next line starts the prompt again, with the new code.");
    if (text !== staleness.textContent) fill(staleness, text);
    staleness.hidden = !text;
  }

  /** @param {string | null} text null ends the input */
  async function type(text) {
    if (line.readOnly) return;
    // A program is not started again unasked: the line answers a question that it has put.
    const mustRenew = !session.program && text !== null && isStale();
    if (mustRenew) begin(null);
    isRenewed = mustRenew;
    session.typed.push(text);
    if (text) history.push(text);
    recalled = history.length;
    line.value = "";
    await advance();
  }

  async function advance() {
    const { texts, ...own } = session;
    const started = session;
    line.readOnly = true;
    fill(state, tr("Running…"));
    try {
      const outcome = await run("console", await runnable(), { texts, session: own });
      if (started !== session) return;
      fill(screen, linked(outcome.screen));
      line.hidden = endInput.hidden = !outcome.isWaiting;
      fill(state, !outcome.isWaiting && (own.program ? tr("The program has ended.") : tr("The prompt has closed.")));
      showStaleness();
      bringUp("console-panel");
      (outcome.isWaiting ? line : terminal).focus({ preventScroll: true });
      terminal.scrollTop = terminal.scrollHeight;
    } catch (error) {
      fill(state);
      throw error;
    } finally {
      line.readOnly = false;
    }
  }

  /** With each line of a traceback leading to the code. @param {string} text */
  function linked(text) {
    let done = 0;
    const pieces = [...text.matchAll(PLACE)].filter(([, file]) => editor.has(file)).flatMap(({ 0: whole, 1: file, 2: number, index }) => {
      const before = text.slice(done, index);
      done = index + whole.length;
      return [before, button(whole, () => editor.goTo({ file, line: Number(number) }), "link")];
    });
    return [...pieces, text.slice(done)];
  }

  terminal.addEventListener("submit", (event) => {
    event.preventDefault();
    reporting(() => type(line.value))();
  });
  terminal.addEventListener("click", ({ target }) => target === terminal && line.focus());
  line.addEventListener("keydown", (event) => {
    const shift = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!shift) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(recalled + shift, history.length));
    line.value = history[recalled] ?? "";
  });
  for (const change of ["edit", "show"]) editor.addEventListener(change, showStaleness);
  const { program } = play;
  const starter = el("form", { class: "actions" });
  starter.addEventListener("submit", (event) => {
    event.preventDefault();
    reporting(() => start(program))();
  });
  fill(
    starter,
    program && [el("button", { class: "button quiet" }, tr("Run {file}", { file: program })), el("label", { class: "note" }, tr("Arguments"), " ", words)],
    button(tr("Python prompt"), () => start(null)),
  );
  endInput.hidden = true;
  fill(part("console"), starter, staleness, terminal, el("div", { class: "actions" }, endInput, state));
  return () => {
    bringUp("console-panel");
    // A project's command line is seldom of use without arguments.
    return start(session ? session.program : play.isLarge ? null : program);
  };
}
