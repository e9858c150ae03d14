// An exercise or a case: the editor, and what each button does.

import { part, reporting, singly } from "../dom.js";
import * as drafts from "../progress/drafts.js";
import { events, watchStanding } from "../progress/log.js";
import { onChangeElsewhere } from "../progress/storage.js";
import { tr } from "../text.js";
import { showAccount } from "./account.js";
import { Checking } from "./checking.js";
import { makeConsole } from "./console.js";
import { noteEdition, showChange } from "./edition.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { askForName, startTabs } from "./file-tabs.js";
import { buyHint } from "./hints.js";
import { play } from "./lesson.js";
import { locate } from "./locating.js";
import { openSolution, showDifference } from "./solution.js";
import * as work from "./work.js";

const PAUSE_MILLISECONDS = 400;

/** @type {Editor} */
let editor;
/** @type {Checking} */
let checking;
let pause = 0;

export function startExercise() {
  const id = play.pricing.lesson;
  const canLocate = "locations" in play.earned;
  const check = () => checking.check();
  const onDefinition = () => explorer.goToDefinition();
  const guess = singly((place) => locate(place, editor, checking));
  const onGutter = canLocate ? guess : undefined;
  editor = new Editor(part("editor"), work.stored(), { label: tr("Code"), run: check, readOnly: play.readOnly, onGutter, onDefinition });
  checking = new Checking(editor);
  /** @type {Explorer} */
  const explorer = new Explorer(editor);
  startTabs(editor);
  part("lesson").classList.add("playing");
  part("lesson").classList.toggle("locating", canLocate);
  part("locate").hidden = !canLocate;

  const reset = () => replaceWork(work.reset);
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    hint: async () => buyHint(await checking.current()),
    locate: () => guess(editor.cursor),
    "open-console": makeConsole(editor),
    definition: onDefinition,
    "add-file": addFile,
    "delete-file": () => (replaceWork(() => work.deleteFile(editor.file)), editor.focus()),
    reset,
    undo() {
      drafts.stopWaiting(id);
      replaceWork(() => drafts.undo(id));
      if (part("undo").hidden) editor.focus();
    },
    ...(play.hasSolution && { solve: () => openSolution(editor) }),
  };
  for (const [name, action] of Object.entries(buttons)) part(name).addEventListener("click", singly(action));
  part("run").addEventListener("click", reporting(check));
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.defaultPrevented) reporting(check)();
  });
  editor.addEventListener("edit", saveDraft);
  onChangeElsewhere((key) => key === drafts.DRAFT + id && showStored());
  addEventListener("pageshow", (event) => event.persisted && showStored());
  let accounted = 0;
  watchStanding(() => {
    const count = events().filter(({ lesson, type }) => lesson === id && type !== "checked").length;
    if (count !== accounted) reporting(showAccount)();
    accounted = count;
  });
  showChange(reset);
  showEdited();
  reporting(() => checking.load())();
}

function saveDraft() {
  noteEdition();
  drafts.save(play.pricing.lesson, work.changesIn(editor.texts));
  showEdited();
}

async function addFile() {
  const name = await askForName(editor);
  if (!name) return;
  editor.texts = { ...editor.texts, [name]: "" };
  saveDraft();
  editor.goTo({ file: name, line: 1 });
}

/** @param {() => void} change to what is stored */
function replaceWork(change) {
  change();
  editor.texts = work.stored();
  checking.forget();
  showEdited();
}

function showStored() {
  editor.texts = work.stored();
  editor.mark([]);
  showEdited();
}

function showEdited() {
  const id = play.pricing.lesson;
  part("undo").hidden = !drafts.snapshotsOf(id).length;
  part("waiting").hidden = !drafts.isWaiting(id);
  checking.showStaleness();
  clearTimeout(pause);
  if (!part("solution-panel").hidden) pause = setTimeout(reporting(() => showDifference(editor)), PAUSE_MILLISECONDS);
}
