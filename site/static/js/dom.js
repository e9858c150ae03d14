// Making and finding elements. Strings always become text, never markup.

import { NotFetched, askHost } from "./page.js";
import { tr } from "./text.js";

/** @typedef {Node | string | null | undefined | false | 0} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} parent @param {...(Child | Child[])} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

/** The one way in for markup: prose that the build has sanitised. @param {string} html */
export function sanitised(html) {
  return [...new DOMParser().parseFromString(html, "text/html").body.childNodes];
}

/** @param {string} label @param {() => unknown} action */
export function button(label, action, className = "button quiet") {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", reporting(action));
  return element;
}

/** The element that the template has for this purpose. @param {string} name */
export function part(name) {
  const element = document.querySelector(`[data-part="${name}"]`);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${name}.`);
  return element;
}

/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/**
 * Tell the learner of a problem, until it is dismissed or withdrawn.
 * @param {string} topic @param {string} text @param {...Child} actions @returns {HTMLElement}
 */
export function notify(topic, text, ...actions) {
  withdraw(topic);
  const dismiss = button(tr("Dismiss"), () => {
    notice.dispatchEvent(new Event("dismiss"));
    withdraw(topic);
  });
  const notice = el("div", { class: "notice card", role: "alert" }, el("p", {}, text), actions, dismiss);
  notices.set(topic, notice);
  part("notices").append(notice);
  return notice;
}

/** @param {string} topic */
export function withdraw(topic) {
  notices.get(topic)?.remove();
  notices.delete(topic);
}

const notFetched = () => tr("That could not be loaded. Check your connection, then try again.");

/** Resolves to whether a newer build has replaced this page, which the learner is then told. */
export async function noticeUpdate() {
  const { isReplaced, isRemoved } = await askHost();
  const text = tr("This page has been updated since you opened it. Reload it to go on: your work is kept.");
  if (isReplaced || isRemoved) notify("update", text, button(tr("Reload"), () => location.reload(), "button"));
  return isReplaced || isRemoved;
}

/** A browser never asks again for a module that failed to load, so only a reload can help.
 * @returns {never} */
export function offerReload() {
  notify("module", notFetched(), button(tr("Try again"), () => location.reload(), "button"));
  throw new Told();
}

/** An error that has already been shown. */
export class Told extends Error {}

/** The action whose failure is on show. @type {unknown} */
let failed;

/** `action`, with any failure of it put before the learner until it works. @param {() => unknown} action */
export function reporting(action) {
  return async () => {
    try {
      await action();
      if (failed === action) withdraw("action");
    } catch (error) {
      const isNotFetched = error instanceof NotFetched;
      if (error instanceof Told || (isNotFetched && (await noticeUpdate()))) return;
      failed = action;
      const retry = () => (withdraw("action"), reporting(action)());
      if (isNotFetched) notify("action", notFetched(), button(tr("Try again"), retry, "button"));
      else notify("action", /** @type {Error} */ (error).message);
    }
  };
}

/** `action`, ignoring presses while an earlier one is being answered. @param {(given?: any) => unknown} action */
export function singly(action) {
  let isBusy = false;
  return async (/** @type {unknown} */ given = undefined) => {
    if (isBusy) return;
    isBusy = true;
    withdraw("action");
    await reporting(() => action(given))();
    isBusy = false;
  };
}

/**
 * Resolves to whether the learner agreed.
 * @param {string | Node} question @param {string | Node} yes @param {...Child} fields of a form, which must be valid
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, ...fields) {
  const dialog = el("dialog", { class: "card", "aria-labelledby": "page:question" });
  const actions = el("div", { class: "actions" }, button(tr("Cancel"), () => dialog.close()), el("button", { class: "button", value: "yes" }, yes));
  fill(dialog, el("form", { method: "dialog" }, el("p", { id: "page:question", "aria-live": "polite" }, question), fields, actions));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
