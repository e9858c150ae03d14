// Running the checks, and showing their verdict.

import { Told, el, fill, noticeUpdate, part, reporting, withdraw } from "../dom.js";
import { draftOf, isSame } from "../progress/drafts.js";
import { move } from "../progress/log.js";
import { read, writeIfPossible } from "../progress/storage.js";
import { run, runtime, warmUp } from "../python/python.js";
import { plural, tr } from "../text.js";
import { account, accountChanges, showAccount } from "./account.js";
import { steps } from "./case-steps.js";
import { celebrate } from "./celebration.js";
import { noteEdition } from "./edition.js";
import { earned, isOwnTest, play, runnable } from "./lesson.js";
import { bringUp } from "./panels.js";
import { failuresOf, results } from "./results.js";
import { trace } from "./tracing.js";
import { changesIn } from "./work.js";

/** @typedef {import("./lesson.js").Files} Files */

export class Checking {
  #editor;
  /** The last verdict, with the changes that it is about. @type {{ report: any, changes: Files } | undefined} */
  #last;
  /** @type {Promise<void> | undefined} */
  #running;
  #isWarm = false;
  /** Whether the last run was asked for in vain. */
  #isOwed = false;
  #advice = [...part("status").childNodes];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    runtime.addEventListener("retry", reporting(() => (this.#isOwed ? this.check() : this.load())));
    accountChanges.addEventListener("change", () => this.#showSteps());
  }

  async load() {
    fill(part("runtime"), tr("Loading Python…"));
    try {
      await warmUp(await runnable());
      this.#isWarm = true;
    } finally {
      fill(part("runtime"));
    }
  }

  get #isStale() {
    return !this.#last || !isSame(this.#last.changes, changesIn(this.#editor.texts));
  }

  /** The report on the code as it stands. */
  async current() {
    if (this.#isStale) await this.check();
    else if (await noticeUpdate()) throw new Told();
    return this.#last?.report;
  }

  /** A press during a run is answered by that run, or by another if the code has changed since. */
  async check() {
    if (this.#running) {
      await this.#running;
      if (!this.#isStale) return;
    }
    this.#running ??= this.#checkNow().finally(() => (this.#running = undefined));
    await this.#running;
  }

  showStaleness() {
    part("stale").hidden = !this.#last || !this.#isStale;
  }

  /** For when other code has taken the place of what was judged. */
  forget() {
    if (!this.#last || !this.#isStale) return;
    this.#last = undefined;
    this.#editor.mark([]);
    part("status").className = "verdict";
    fill(part("status"), this.#advice);
    for (const name of ["celebration", "steps", "fixed", "results", "stepper"]) fill(part(name));
  }

  async #checkNow() {
    const [changes, status, id] = [changesIn(this.#editor.texts), part("status"), play.pricing.lesson];
    status.className = "verdict busy";
    fill(status, this.#isWarm ? tr("Running the checks…") : tr("Starting Python…"));
    withdraw("action");
    part("results").setAttribute("aria-busy", "true");
    const isOutdated = noticeUpdate();
    let report, reward;
    try {
      const lesson = await runnable(changes);
      const total = lesson.bundle.key.required.length;
      const onProgress = (/** @type {number} */ done) => status.style.setProperty("--done", String(Math.min(1, done / total)));
      report = await run("check", lesson, { texts: changes, memory: read(`memory ${id}`) }, onProgress);
      // These checks are no longer the lesson's, so their verdict is neither shown nor logged.
      if (await isOutdated) throw new Told();
      writeIfPossible(`memory ${id}`, report.memory);
      noteEdition();
      [this.#last, this.#isWarm, this.#isOwed] = [{ report, changes }, true, false];
      // Recorded before it is shown: a learner who sees "Solved" may leave at once.
      const detail = { report: { ...report, checks: [], tests: [], memory: null }, drill: comparedWithSource(report, changes) };
      await reporting(async () => (reward = await move(play.pricing, "checked", detail)))();
    } catch (error) {
      this.#isOwed = true;
      fill(status, (await isOutdated) ? tr("The lesson has been updated. Reload the page to run its checks.") : tr("The checks could not run."));
      throw error;
    } finally {
      status.className = "verdict";
      status.style.removeProperty("--done");
      part("results").removeAttribute("aria-busy");
    }
    this.#show(report, changes, reward);
  }

  /** @param {any} report @param {Files} changes @param {import("../progress/log.js").Reward} [reward] */
  #show(report, changes, reward) {
    const [editor, passed] = [this.#editor, report.status === "passed"];
    const failures = report.error ? [report.error] : failuresOf(report);
    showStatus(report, failures.length);
    for (const name of ["stepper", "celebration", "refusal", "guess"]) fill(part(name));
    this.#showSteps();
    /** @type {import("./results.js").Actions} */
    const actions = {
      goTo: (place) => editor.goTo(place),
      trace: (check) => trace(check, report, changes),
      placeOfCheck(check, { check_file: file, check_file_line: line }) {
        const place = { file: (isOwnTest(check.id) ? "my_tests/" : play.checksFolder) + file, line };
        return line && editor.has(place.file) ? place : undefined;
      },
    };
    fill(part("results"), results(report, actions));
    editor.mark(this.#isStale ? [] : failures.filter(({ line }) => line));
    this.showStaleness();
    if (passed) celebrate(tr("Well done!"), reward);
    else fill(part("celebration"), reward?.cards.map((title) => el("p", { class: "done" }, tr("New card in your bestiary: {title}", { title }))));
    const outcome = part("results").querySelector(".lead") ?? (passed ? part("celebration") : part("steps"));
    bringUp("outcome", part("status"), outcome);
    // Not waited for: the next press must not find this verdict still up.
    reporting(() => this.#nameFixed(report))();
    if (passed) reporting(showAccount)();
  }

  #showSteps() {
    if (this.#last) fill(part("steps"), this.#last.report.status !== "passed" && steps(this.#last.report, account.located));
  }

  /** @param {any} report */
  async #nameFixed(report) {
    /** @type {{ number: number }[]} */
    const fixed = report.bugs.filter((/** @type {any} */ bug) => bug.fixed && (bug.reproduced || !report.isCase));
    const titles = await Promise.all(fixed.map(({ number }) => earned(`bug-${number}`)));
    const lines = fixed.map(({ number }, index) => titles[index] && tr("Bug {n}: {title}", { n: number, title: titles[index] }));
    if (report === this.#last?.report) fill(part("fixed"), lines.map((line) => line && el("li", {}, line)));
  }
}

/** For a solved drill: what tells whether the learner's own lesson was pasted into it. @param {any} report @param {Files} changes */
function comparedWithSource(report, changes) {
  const { source, files } = play;
  return source && report.status === "passed" ? { starter: files, answer: changes, solved: { ...source.files, ...draftOf(source.id) } } : null;
}

/** @param {any} report @param {number} failing */
function showStatus(report, failing) {
  /** @type {{ fixed: boolean, reproduced: boolean }[]} */
  const bugs = report.bugs;
  const passed = report.status === "passed";
  const count = plural(bugs.length, "{fixed} of {n} bug fixed", "{fixed} of {n} bugs fixed", { fixed: bugs.filter((bug) => bug.fixed).length });
  const reproduced = report.isCase && tr("{n} reproduced", { n: bugs.filter((bug) => bug.reproduced).length });
  const rest = report.error ? tr("your code did not load") : reproduced || plural(failing, "{n} check fails", "{n} checks fail");
  part("status").classList.add(report.status);
  fill(
    part("status"),
    el("span", { class: "pips", "aria-hidden": "true" }, bugs.map((bug) => el("i", { class: bug.fixed && "fixed" }))),
    el("strong", {}, passed ? tr("Solved") : count),
    !passed && el("span", { class: "note" }, ` · ${rest}`),
  );
}
