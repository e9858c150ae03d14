// The interface's messages, from the same catalogue as the terminal's.

import { fetchJson, language, pageData } from "./page.js";

/** @type {Record<string, string>} */
const catalogue = language === "en" ? {} : await fetchJson(pageData("runtime").messages).catch(() => ({}));
const rules = new Intl.PluralRules(Object.keys(catalogue).length ? language : "en");

/** @param {string} message @param {Record<string, unknown>} values */
export function tr(message, values = {}) {
  return (catalogue[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} n @param {string} one @param {string} many */
export function plural(n, one, many, values = {}) {
  return tr(rules.select(n) === "one" ? one : many, { n, ...values });
}
