// Makes the examples in the prose editable and runnable.

import { button, el, fill, offerReload, singly } from "../dom.js";
import { draftOf } from "../progress/drafts.js";
import { run } from "../python/python.js";
import { tr } from "../text.js";
import { runnable, pricing } from "./lesson.js";

/** @param {ParentNode} within */
export function startExamples(within = document) {
  for (const output of within.querySelectorAll(".snippet + .output")) {
    const snippet = /** @type {HTMLElement} */ (output.previousElementSibling);
    const printed = /** @type {HTMLElement} */ (output.querySelector("samp"));
    const caption = /** @type {HTMLElement} */ (output.querySelector("figcaption"));
    const original = snippet.textContent ?? "";
    let read = () => original;

    const runIt = singly(async () => {
      output.setAttribute("aria-live", "polite");
      fill(caption, tr("Running…"));
      const values = { code: read(), texts: draftOf(pricing.lesson) };
      const text = await run("example", await runnable(), values).finally(() => fill(caption, tr("Output")));
      fill(caption, tr("Output, from your browser"));
      fill(printed, text || tr("(nothing was printed)"));
    });
    const edit = button(tr("Edit"), singly(async () => {
      const { Editor } = await import("./editor.js").catch(offerReload);
      const place = el("div", { class: "editor" });
      snippet.querySelector("pre")?.replaceWith(place);
      edit.remove();
      const editor = new Editor(place, { "example.py": original.trimEnd() }, { label: tr("Example"), run: runIt });
      read = () => editor.texts["example.py"];
      editor.focus();
    }));
    snippet.append(el("div", { class: "actions" }, edit, button(tr("Run example"), runIt)));
  }
}
