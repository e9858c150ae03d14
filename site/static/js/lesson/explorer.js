// Finding one's way in a project: its tree of files, search across them, and definitions.

import { button, el, fill, part } from "../dom.js";
import { consult } from "../python/python.js";
import { plural, tr } from "../text.js";
import { play } from "./lesson.js";
import { changesIn } from "./work.js";

/** @typedef {import("./editor.js").Place} Place */

const MOST_RESULTS = 200;
const CONTEXT = 20;
const NARROW = matchMedia("(max-width: 44rem)");

/** The part of a line around `column`, in whole words, with an ellipsis for what is left out. @param {string} line */
function excerpt(line, column = 0) {
  const pieces = [...line.matchAll(/[\p{L}\p{N}_]{1,40}|[^]/gu)];
  const starts = pieces.map(({ index }) => index);
  const start = Math.min(starts.find((at) => at >= column - CONTEXT) ?? 0, starts.findLast((at) => at <= column) ?? 0);
  const end = starts.find((at) => at >= start + 10 * CONTEXT) ?? line.length;
  return (line.slice(0, start).trim() && "…") + line.slice(start, end).trim() + (line.slice(end).trim() && "…");
}

export class Explorer {
  #editor;
  #query = /** @type {HTMLInputElement} */ (part("query"));
  /** The folders that the learner has opened or closed. @type {Map<string, boolean>} */
  #folders = new Map();
  /** Where each jump to a definition began. @type {Place[]} */
  #trail = [];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    part("explore").hidden = Object.keys(editor.allTexts).length < 2 + Object.keys(play.blankTests).length;
    part("explore").addEventListener("click", () => this.#setOpen(Boolean(part("explorer").hidden)));
    this.#setOpen(play.isLarge && !NARROW.matches);
    this.#query.addEventListener("input", () => this.#show());
    editor.addEventListener("show", () => this.#query.value || this.#isListing || this.#show());
    editor.addEventListener("edit", () => this.#query.value && this.#show());
    addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() !== "f" || !event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#setOpen(true);
      this.#query.select();
    });
    const close = () => (this.#setOpen(false), editor.focus());
    part("close-explorer").addEventListener("click", close);
    part("code").addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || part("explorer").hidden) return;
      if (part("explorer").contains(document.activeElement)) {
        // Or the browser would empty the search field.
        event.preventDefault();
        close();
      } else if (!play.isLarge) {
        // A project's tree stays: in the editor, Esc is also the way out for the Tab key.
        this.#setOpen(false);
      }
    });
    part("back").addEventListener("click", () => {
      const place = this.#trail.pop();
      part("back").hidden = !this.#trail.length;
      if (place) editor.goTo(place);
    });
    this.#show();
  }

  #isListing = false;

  /** Of the name at the cursor. */
  async goToDefinition() {
    const from = this.#editor.cursor;
    const texts = Object.fromEntries(Object.entries(this.#editor.allTexts).filter(([name]) => name.endsWith(".py") || name === from.file));
    /** @type {Place[]} */
    const found = await consult("definitions", { texts, pythonpath: play.pythonpath, ...from });
    if (found.length) this.#trail.push(from);
    part("back").hidden = !this.#trail.length;
    if (found.length === 1) return this.#editor.goTo(found[0]);
    const none = tr("Put the cursor on a name that this code defines.");
    this.#list(found, found.length ? tr("It may be any of these {n}:", { n: found.length }) : none);
    this.#isListing = true;
    part("found").prepend(button(tr("Back to the files"), () => (this.#show(), this.#query.focus()), "link"));
    this.#setOpen(true);
    part("explorer").scrollIntoView({ block: "nearest" });
    part("found").querySelector("button")?.focus();
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    part("explorer").hidden = !isOpen;
    part("explore").setAttribute("aria-expanded", String(isOpen));
  }

  /** @param {() => void} go */
  #leaveFor(go) {
    // On a phone it lies over the editor.
    if (NARROW.matches) this.#setOpen(false);
    go();
  }

  #show() {
    this.#isListing = false;
    if (this.#query.value) return this.#search(this.#query.value);
    const hadFocus = part("found").contains(document.activeElement);
    fill(part("count"));
    fill(part("found"), this.#tree("", Object.keys(this.#editor.allTexts), changesIn(this.#editor.texts)));
    if (hadFocus) /** @type {HTMLElement | null} */ (part("found").querySelector("[aria-current]"))?.focus();
  }

  /** @param {string} folder @param {string[]} names all under it @param {object} changes @returns {HTMLElement} */
  #tree(folder, names, changes) {
    const editor = this.#editor;
    const inside = (/** @type {string} */ name) => name.slice(folder.length);
    const folders = [...new Set(names.flatMap((name) => /^[^/]+\//.exec(inside(name)) ?? []))].sort().map((label) => {
      const path = folder + label;
      const own = names.filter((name) => name.startsWith(path));
      const isOpen = this.#folders.get(path) ?? (own.includes(editor.file) || (!folder && own.some((name) => !(name in play.readOnly))));
      const summary = el("summary", {}, label);
      const details = el("details", { open: isOpen }, summary, this.#tree(path, own, changes));
      summary.addEventListener("click", () => this.#folders.set(path, !details.open));
      return el("li", {}, details);
    });
    const files = names.filter((name) => !inside(name).includes("/")).sort().map((name) => {
      const marks = [name in changes && "edited", editor.isMarked(name) && "failing"].filter(Boolean).join(" ");
      const link = button(inside(name), () => this.#leaveFor(() => editor.open(name)), `entry ${marks}`);
      if (name === editor.file) link.setAttribute("aria-current", "true");
      return el("li", {}, link);
    });
    return el("ul", {}, folders, files);
  }

  /** Case matters only if the query has a capital. @param {string} query */
  #search(query) {
    const fold = (/** @type {string} */ text) => (query === query.toLowerCase() ? text.toLowerCase() : text);
    const found = Object.entries(this.#editor.allTexts).flatMap(([file, text]) => [
      ...(fold(file).includes(query) ? [{ file, line: 1, column: 0 }] : []),
      ...fold(text).split("\n").map((line, index) => ({ file, line: index + 1, column: line.indexOf(query) })).filter(({ column }) => column >= 0),
    ]);
    const count = plural(found.length, "{n} line found", "{n} lines found");
    this.#list(found.slice(0, MOST_RESULTS), found.length > MOST_RESULTS ? `${count}. ${tr("The first {n} are shown.", { n: MOST_RESULTS })}` : count);
  }

  /** @param {Place[]} places @param {string} heading */
  #list(places, heading) {
    const texts = this.#editor.allTexts;
    const groups = [...new Set(places.map(({ file }) => file))].map((name) => {
      const lines = texts[name].split("\n");
      const items = places.filter(({ file }) => file === name).map((place) => {
        const link = button("", () => this.#leaveFor(() => this.#editor.goTo(place)), "entry");
        fill(link, el("span", { class: "note" }, `${place.line} `), excerpt(lines[place.line - 1], place.column));
        return el("li", {}, link);
      });
      return el("li", {}, el("strong", {}, name), el("ul", {}, items));
    });
    fill(part("count"), heading);
    fill(part("found"), groups.length && el("ul", { class: "matches" }, groups));
  }
}
