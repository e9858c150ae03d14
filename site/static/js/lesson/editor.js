// The code editor: one CodeMirror view, with a tab for each file.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";
import { button, el, reporting } from "../dom.js";
import { tr } from "../text.js";

/** @typedef {{ file: string, line: number }} Place */

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const markLines = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update(marked, { effects, changes, state }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value;
    if (!lines) return marked.map(changes);
    const real = /** @type {number[]} */ ([...new Set(lines)]).filter((line) => line <= state.doc.lines);
    const mark = Decoration.line({ class: "failing-line" });
    return Decoration.set(real.map((line) => mark.range(state.doc.line(line).from)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const definitions = tagHighlighter([
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "tok-name" },
]);

export class Editor {
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  /** @type {Map<string, HTMLElement>} */
  #tabs = new Map();
  #file = "";
  #view;

  /**
   * @param {HTMLElement} parent @param {Record<string, string>} files
   * @param {{ label: string, run: () => unknown, onEdit?: () => void, tabs?: HTMLElement }} options
   */
  constructor(parent, files, { label, run, onEdit, tabs }) {
    const runNow = () => Boolean(reporting(run)());
    const extensions = [
      lineNumbers(),
      history(),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      closeBrackets(),
      syntaxHighlighting(classHighlighter),
      syntaxHighlighting(definitions),
      marks,
      keymap.of([{ key: "Mod-Enter", run: runNow }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.isUserEvent("restore"))) onEdit?.();
      }),
    ];
    for (const [name, doc] of Object.entries(files)) {
      this.#states.set(name, EditorState.create({ doc, extensions: [extensions, name.endsWith(".py") ? python() : []] }));
      this.#tabs.set(name, button(name, () => this.#open(name), "tab"));
    }
    tabs?.replaceChildren(el("div", { role: "group", "aria-label": tr("Files") }, [...this.#tabs.values()]));
    this.#view = new EditorView({ parent });
    this.#open(Object.keys(files)[0]);
  }

  get texts() {
    return Object.fromEntries([...this.#states.keys()].map((name) => [name, this.#stateOf(name).doc.toString()]));
  }

  /** Replaces the text, without counting as the learner's edit. */
  set texts(files) {
    for (const [name, now] of Object.entries(this.texts)) {
      if (files[name] === now) continue;
      this.#change(name, { changes: { from: 0, to: now.length, insert: files[name] }, userEvent: "restore" });
    }
  }

  /** @param {Place[]} places */
  mark(places) {
    for (const [name, tab] of this.#tabs) {
      const lines = places.filter(({ file }) => file === name).map(({ line }) => line);
      this.#change(name, { effects: markLines.of(lines) });
      tab.classList.toggle("failing", lines.length > 0);
    }
  }

  /** @param {Place} place */
  goTo({ file, line }) {
    if (!this.#states.has(file)) return;
    this.#open(file);
    const { doc } = this.#view.state;
    this.#view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to }, scrollIntoView: true });
    this.focus();
  }

  focus() {
    this.#view.focus();
  }

  /** @param {string} name */
  #stateOf(name) {
    return name === this.#file ? this.#view.state : /** @type {EditorState} */ (this.#states.get(name));
  }

  /** @param {string} name @param {import("@codemirror/state").TransactionSpec} change */
  #change(name, change) {
    if (name === this.#file) this.#view.dispatch(change);
    else this.#states.set(name, this.#stateOf(name).update(change).state);
  }

  /** @param {string} name */
  #open(name) {
    if (name === this.#file) return;
    if (this.#file) this.#states.set(this.#file, this.#view.state);
    this.#view.setState(this.#stateOf(name));
    this.#file = name;
    for (const [each, tab] of this.#tabs) tab.setAttribute("aria-pressed", String(each === name));
  }
}
