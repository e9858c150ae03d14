// The editor's tabs, and the buttons that add and delete a file of the learner's own.

import { ask, button, el, fill, part } from "../dom.js";
import { tr } from "../text.js";
import { play } from "./lesson.js";
import { originals } from "./work.js";

const MOST_TABS = 3;
// As core/checks/new_files.py has it.
const PLAIN_PATH = /^(\w[\w -]{0,60}\/){0,6}\w[\w .-]{0,80}\.\w{1,10}$/;

/** @param {import("./editor.js").Editor} editor */
export function startTabs(editor) {
  /** In a project only the latest files have a tab, and the tree has the rest. @type {string[]} */
  let recent = [];
  function show() {
    const isNew = !recent.includes(editor.file);
    recent = [...recent, ...(isNew ? [editor.file] : [])].filter((name) => editor.has(name)).slice(-MOST_TABS);
    const hadFocus = part("tabs").contains(document.activeElement);
    const tabs = (play.isLarge ? recent : Object.keys(editor.texts)).map((name) => {
      const tab = button(play.isLarge ? name.slice(name.lastIndexOf("/") + 1) : name, () => editor.open(name), editor.isMarked(name) ? "tab failing" : "tab");
      tab.setAttribute("aria-pressed", String(name === editor.file));
      tab.title = name in play.readOnly ? tr("{file} (read only)", { file: name }) : name;
      return tab;
    });
    fill(part("tabs"), el("div", { role: "group", "aria-label": tr("Open files") }, tabs));
    if (hadFocus) tabs.find((tab) => tab.getAttribute("aria-pressed") === "true")?.focus();
    part("delete-file").hidden = editor.file in originals() || editor.file in play.readOnly;
  }
  editor.addEventListener("show", show);
  show();
}

/** Resolves to a name that is free, or to nothing. @param {import("./editor.js").Editor} editor */
export async function askForName(editor) {
  const isCase = play.actions.includes("reproduce");
  const name = el("input", { type: "text", required: true, value: isCase ? "my_tests/test_more.py" : "helpers.py", autocapitalize: "off", spellcheck: "false" });
  function validate() {
    const wanted = name.value.toLowerCase();
    const clashes = (/** @type {string} */ other) => `${other}/`.startsWith(`${wanted}/`) || wanted.startsWith(`${other}/`);
    const isTaken = wanted.startsWith("checks/") || Object.keys(editor.allTexts).some((other) => clashes(other.toLowerCase()));
    name.setCustomValidity(isTaken ? tr("That name is taken.") : PLAIN_PATH.test(name.value) ? "" : tr("Use letters, digits and an ending, such as helpers.py"));
  }
  name.addEventListener("input", validate);
  validate();
  const question = isCase
    ? tr("A new file counts if it is a test in my_tests/, or once your code uses it.")
    : tr("A new file counts once your code uses it. Tests of your own are not run in this lesson.");
  const answer = ask(question, tr("Add"), el("label", {}, tr("File name"), name));
  // Typing replaces the name, but not the folder in which a case's tests count.
  name.setSelectionRange(name.value.lastIndexOf("/") + 1, name.value.length);
  return (await answer) ? name.value : undefined;
}
