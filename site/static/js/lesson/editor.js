// The code editor: one CodeMirror view, which shows one file at a time.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";
import { reporting } from "../dom.js";

/** @typedef {{ file: string, line: number, column?: number }} Place */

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

/** The line that a link has led to, which stays lit until the cursor moves. @type {import("@codemirror/state").StateEffectType<number>} */
const visitLine = StateEffect.define();
const visit = StateField.define({
  create: () => Decoration.none,
  update(lit, { effects, selection, docChanged }) {
    const start = effects.find((effect) => effect.is(visitLine))?.value;
    if (start !== undefined) return Decoration.set(Decoration.line({ class: "visited-line" }).range(start));
    return selection || docChanged ? Decoration.none : lit;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const definitions = tagHighlighter([
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "tok-name" },
]);

/** It sends "edit" when the learner types, and "show" when its files, their marks or the open one change. */
export class Editor extends EventTarget {
  /** @type {Record<string, string>} */
  #texts;
  /** @type {Record<string, string>} */
  #readOnly;
  /** Of the files that have been opened. @type {Map<string, { state: EditorState, scroll?: StateEffect<unknown> }>} */
  #opened = new Map();
  /** @type {Place[]} */
  #marked = [];
  #extensions;
  #view;
  /** Someone who only tabs through the page must get past, and not indent the first line. */
  #isPassingThrough = false;
  file = "";

  /**
   * @param {HTMLElement} parent @param {Record<string, string>} files
   * @param {{
   *   label: string, run: () => unknown, readOnly?: Record<string, string>,
   *   onGutter?: (place: Place) => unknown, onDefinition?: () => unknown,
   * }} options
   */
  constructor(parent, files, { label, run, readOnly = {}, onGutter, onDefinition }) {
    super();
    [this.#texts, this.#readOnly] = [{ ...files }, readOnly];
    const command = (/** @type {(() => unknown) | undefined} */ action) => () => Boolean(action && reporting(action)());
    /** @type {(indent: import("@codemirror/view").Command) => import("@codemirror/view").Command} */
    const unlessPassing = (indent) => (view) => !this.#isPassingThrough && indent(view);
    const keys = [
      { key: "Mod-Enter", run: command(run) },
      { key: "F12", run: command(onDefinition) },
      { key: "Tab", run: unlessPassing(indentMore), shift: unlessPassing(indentLess) },
    ];
    this.#extensions = [
      lineNumbers({
        domEventHandlers: {
          click: (view, { from }) => command(onGutter && (() => onGutter({ file: this.file, line: view.state.doc.lineAt(from).number })))(),
        },
      }),
      history(),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      closeBrackets(),
      syntaxHighlighting(classHighlighter),
      syntaxHighlighting(definitions),
      marks,
      visit,
      keymap.of([...keys, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventHandlers({ click: (event) => (event.ctrlKey || event.metaKey) && command(onDefinition)() }),
      EditorView.updateListener.of((update) => this.#follow(update)),
    ];
    this.#view = new EditorView({ parent });
    this.#view.contentDOM.addEventListener("blur", () => (this.#isPassingThrough = document.hasFocus()));
    this.#view.contentDOM.addEventListener("click", () => (this.#isPassingThrough = false));
    this.#isPassingThrough = true;
    this.open(Object.keys(files)[0]);
  }

  /** The files that can be edited. */
  get texts() {
    return { ...this.#texts };
  }

  /** Replaces them, without counting as the learner's edit. */
  set texts(files) {
    const before = this.#texts;
    this.#texts = { ...files };
    for (const name of this.#opened.keys()) {
      if (!this.has(name)) this.#opened.delete(name);
      else if (name in files && files[name] !== before[name]) {
        this.#change(name, { changes: { from: 0, to: this.#stateOf(name).doc.length, insert: files[name] }, userEvent: "restore" });
      }
    }
    if (!this.has(this.file)) this.open(Object.keys(files)[0]);
    this.dispatchEvent(new Event("show"));
  }

  /** With those that can only be read. */
  get allTexts() {
    return { ...this.#texts, ...this.#readOnly };
  }

  /** @returns {Place} */
  get cursor() {
    const { doc, selection } = this.#view.state;
    const line = doc.lineAt(selection.main.head);
    return { file: this.file, line: line.number, column: selection.main.head - line.from };
  }

  /** @param {string} name */
  has(name) {
    return Object.hasOwn(this.#texts, name) || Object.hasOwn(this.#readOnly, name);
  }

  /** @param {string} name */
  isMarked(name) {
    return this.#marked.some(({ file }) => file === name);
  }

  /** @param {Place[]} places */
  mark(places) {
    this.#marked = places;
    for (const name of this.#opened.keys()) this.#showMarks(name);
    this.dispatchEvent(new Event("show"));
  }

  /** @param {string} name */
  open(name) {
    if (name === this.file) return;
    if (this.#opened.has(this.file)) this.#opened.set(this.file, { state: this.#view.state, scroll: this.#view.scrollSnapshot() });
    const isNew = !this.#opened.has(name);
    const own = [name.endsWith(".py") ? python() : [], EditorState.readOnly.of(!Object.hasOwn(this.#texts, name))];
    const { state, scroll } = this.#opened.get(name) ?? { state: EditorState.create({ doc: this.allTexts[name], extensions: [this.#extensions, own] }) };
    this.#opened.set(name, { state });
    this.file = name;
    this.#view.setState(state);
    this.#view.scrollDOM.scrollTo(0, 0);
    if (scroll) this.#view.dispatch({ effects: scroll });
    if (isNew) this.#showMarks(name);
    this.dispatchEvent(new Event("show"));
  }

  /** @param {Place} place */
  goTo({ file, line, column }) {
    if (!this.has(file)) return;
    this.open(file);
    const { from, to } = this.#view.state.doc.line(Math.min(line, this.#view.state.doc.lines));
    const anchor = column === undefined ? to : Math.min(from + column, to);
    this.#view.dom.scrollIntoView({ block: "nearest" });
    this.#view.dispatch({ selection: { anchor }, effects: [EditorView.scrollIntoView(from, { y: "center" }), visitLine.of(from)] });
    this.focus();
  }

  focus() {
    this.#view.focus();
    this.#isPassingThrough = false;
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  #follow({ docChanged, state, transactions }) {
    if (transactions.some((each) => each.isUserEvent("restore"))) return;
    if (docChanged || transactions.some((each) => each.isUserEvent("select"))) this.#isPassingThrough = false;
    if (!docChanged) return;
    this.#texts[this.file] = state.doc.toString();
    this.dispatchEvent(new Event("edit"));
  }

  /** @param {string} name */
  #showMarks(name) {
    this.#change(name, { effects: markLines.of(this.#marked.filter(({ file }) => file === name).map(({ line }) => line)) });
  }

  /** @param {string} name */
  #stateOf(name) {
    return name === this.file ? this.#view.state : /** @type {EditorState} */ (this.#opened.get(name)?.state);
  }

  /** @param {string} name @param {import("@codemirror/state").TransactionSpec} change */
  #change(name, change) {
    if (name === this.file) return this.#view.dispatch(change);
    const scroll = change.changes ? undefined : this.#opened.get(name)?.scroll;
    this.#opened.set(name, { state: this.#stateOf(name).update(change).state, scroll });
  }
}
