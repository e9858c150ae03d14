// A step's variables as trees that open, with what the step changed in them marked.

import { el } from "../dom.js";
import { tr } from "../text.js";

/** @typedef {{ text: string, parts?: [string, Tree][], more?: number }} Tree as core/checks/value_trees.py makes it */

/**
 * @param {Record<string, Tree>} before @param {{ kind: string, trees: Record<string, Tree>, changes: Record<string, string> }} step
 * @param {Map<string, boolean>} toggled
 */
export function valueTrees(before, step, toggled) {
  /** @param {string} path @param {string} label @param {Tree} tree @param {Tree | undefined} old @param {boolean} isChanged @returns {HTMLElement} */
  function node(path, label, tree, old, isChanged) {
    // A set's members are their own labels.
    const name = label !== tree.text && el("span", { class: "label" }, label);
    const was = isChanged && old && !tree.parts && old.text !== tree.text && el("del", {}, tr("was {value}", { value: old.text }));
    const heading = [name, " ", el("span", { class: "value" }, tree.text), isChanged && !old && step.kind !== "call" && el("ins", {}, tr("new")), was];
    if (!tree.parts) return el("li", { class: isChanged && "changed" }, heading);
    const [oldParts, parts] = [new Map(old?.parts), new Map(tree.parts)];
    const isComparable = isChanged && Boolean(old?.parts || old?.text.match(/^(\[\]|\{\}|set\(\))$/));
    const children = tree.parts.map(([key, part]) => {
      // Among the parts that are left out, there is no telling what is new.
      const isKnown = oldParts.has(key) || !old?.more;
      return node(`${path}\n${key}`, key, part, oldParts.get(key), isComparable && isKnown && differs(part, oldParts.get(key)));
    });
    const removed = isChanged && !tree.more ? [...oldParts].filter(([key]) => !parts.has(key)) : [];
    const gone = removed.map(([key, { text }]) => el("li", { class: "changed" }, el("del", {}, tr("{part} is gone", { part: key === text ? key : `${key} ${text}` }))));
    const more = tree.more && el("li", { class: "note" }, tr("{n} more are not shown", { n: tree.more }));
    const summary = el("summary", {}, heading);
    const details = el("details", { open: isComparable || Boolean(toggled.get(path)) }, summary, el("ul", {}, children, gone, more));
    summary.addEventListener("click", () => toggled.set(path, !details.open));
    return el("li", { class: isChanged && "changed" }, details);
  }

  const items = Object.entries({ ...before, ...step.trees }).map(([name, tree]) => {
    // A change beyond what the tree holds is in the step's own account of it.
    const isHidden = name in step.trees && !differs(tree, before[name]);
    return node(name, name, isHidden ? { text: step.changes[name] } : tree, isHidden ? { text: step.changes[name] } : before[name], name in step.trees);
  });
  return items.length > 0 && el("ul", { class: "trees" }, items);
}

/** @param {Tree} tree @param {Tree | undefined} old @returns {boolean} */
function differs(tree, old) {
  if (tree.text !== old?.text) return true;
  if (!tree.parts || !old.parts) return false;
  const oldParts = new Map(old.parts);
  return tree.more !== old.more || tree.parts.length !== old.parts.length || tree.parts.some(([key, part]) => differs(part, oldParts.get(key)));
}
