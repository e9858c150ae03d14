// What stands under the editor. The panel of the latest action comes first, and is brought into view.

import { part } from "../dom.js";

/** @param {string} name @param {...(Element | null | undefined)} wanted in it, the most important last */
export function bringUp(name, ...wanted) {
  const [panel, panels] = [part(name), part("panels")];
  panel.hidden = false;
  if (panel instanceof HTMLDetailsElement) panel.open = true;
  if (panels.firstElementChild !== panel) panels.prepend(panel);
  for (const element of wanted.length ? wanted : [panel]) element?.scrollIntoView({ block: "nearest" });
}
