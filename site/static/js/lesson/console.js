// A console in which the learner's program, or a Python prompt, takes what they type.

import { button, el, fill, part, reporting } from "../dom.js";
import { run } from "../python/python.js";
import { tr } from "../text.js";
import { play, runnable } from "./lesson.js";
import { bringUp } from "./panels.js";
import { changesIn } from "./work.js";

const PLACE = /File "([^"\n]+)", line (\d+)/g;

/** Returns the function that opens it. @param {import("./editor.js").Editor} editor */
export function makeConsole(editor) {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const screen = el("samp");
  const line = el("input", { ...plain, "aria-label": tr("Type here, then press Enter"), hidden: true });
  const terminal = el("form", { class: "screen", tabindex: 0, "aria-label": tr("Console") }, el("span", { role: "log" }, screen), line);
  const state = el("span", { class: "note" });
  const words = el("input", plain);
  const endInput = button(tr("End the input"), () => type(null));
  /** @type {{ texts: object, program: string | null, arguments: string, modules: string[], seed: number, typed: (string | null)[] }} */
  let session;
  let recalled = 0;

  /** @param {string | null} program */
  async function start(program) {
    session = { texts: changesIn(editor.texts), program, arguments: program ? words.value : "", modules: play.modules, seed: Math.random(), typed: [] };
    fill(screen);
    await advance();
  }

  /** @param {string | null} text null ends the input */
  async function type(text) {
    if (line.readOnly) return;
    recalled = session.typed.push(text);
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
    recalled = Math.max(0, Math.min(recalled + shift, session.typed.length));
    line.value = session.typed[recalled] ?? "";
  });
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
  fill(part("console"), starter, terminal, el("div", { class: "actions" }, endInput, state));
  return () => {
    bringUp("console-panel");
    // A project's command line is seldom of use without arguments.
    return start(session ? session.program : play.isLarge ? null : program);
  };
}
