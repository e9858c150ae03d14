// Lines of code, and variables with their values.

import { el } from "../dom.js";

/** @param {string[]} lines @param {(line: string, index: number) => string} classOf */
export function listing(lines, classOf) {
  const rows = lines.map((line, index) => el("span", { class: `row ${classOf(line, index)}` }, `${line}\n`));
  return el("pre", { class: "listing", tabindex: 0 }, el("code", {}, rows));
}

/** @param {Record<string, string>} values */
export function variables(values) {
  const rows = Object.entries(values).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
  return rows.length > 0 && el("dl", { class: "variables" }, rows);
}
