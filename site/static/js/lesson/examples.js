// Makes the examples in the prose editable and runnable.

import { button, el, fill, offerReload, singly } from "../dom.js";
import { draftOf } from "../progress/drafts.js";
import { run } from "../python/python.js";
import { tr } from "../text.js";
import { play, runnable } from "./lesson.js";

/** @param {ParentNode} within */
export function startExamples(within = document) {
  for (const output of within.querySelectorAll(".snippet + .output")) {
    const snippet = /** @type {HTMLElement} */ (output.previousElementSibling);
    const code = /** @type {HTMLElement} */ (snippet.querySelector("pre"));
    const printed = /** @type {HTMLElement} */ (output.querySelector("samp"));
    const caption = /** @type {HTMLElement} */ (output.querySelector("figcaption"));
    const [original, expected] = [code.textContent ?? "", printed.textContent];
    const place = el("div", { class: "editor" });
    /** @type {import("./editor.js").Editor | undefined} */
    let editor;

    const runIt = singly(async () => {
      output.setAttribute("aria-live", "polite");
      fill(caption, tr("Running…"));
      const values = { source: editor?.texts["example.py"] ?? original, texts: draftOf(play.pricing.lesson) };
      try {
        fill(printed, (await run("example", await runnable(), values)) || tr("(nothing was printed)"));
      } finally {
        fill(caption, tr("Output"));
      }
      fill(caption, tr("Output, from your browser"));
      const screen = /** @type {HTMLElement} */ (printed.parentElement);
      // An error is at the end.
      Object.assign(screen, { tabIndex: 0, scrollTop: screen.scrollHeight });
      output.scrollIntoView({ block: "nearest" });
    });
    const edit = button(tr("Edit"), singly(async () => {
      const { Editor } = await import("./editor.js").catch(offerReload);
      code.replaceWith(place);
      editor ??= new Editor(place, { "example.py": original.trimEnd() }, { label: tr("Example"), run: runIt });
      edit.replaceWith(restore);
      editor.focus();
    }));
    // Ctrl+Z in the editor brings the edits back.
    const restore = button(tr("Restore"), () => {
      if (editor) editor.texts = { "example.py": original.trimEnd() };
      fill(caption, tr("Output"));
      fill(printed, expected);
    });
    snippet.append(el("div", { class: "actions" }, edit, button(tr("Run example"), runIt)));
  }
}
