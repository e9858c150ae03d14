// Making and finding elements. Strings always become text, never markup.

import { NotFetched } from "./page.js";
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
 * @param {string} topic @param {string} text @param {...Child} actions
 */
export function notify(topic, text, ...actions) {
  withdraw(topic);
  const dismiss = button(tr("Dismiss"), () => withdraw(topic));
  const notice = el("div", { class: "notice card", role: "alert" }, el("p", {}, text), actions, dismiss);
  notices.set(topic, notice);
  part("notices").append(notice);
}

/** @param {string} topic */
export function withdraw(topic) {
  notices.get(topic)?.remove();
  notices.delete(topic);
}

const notFetched = () => tr("That could not be loaded. Check your connection, then try again.");

/** A browser never asks again for a module that failed to load, so only a reload can help.
 * @returns {never} */
export function offerReload() {
  notify("module", notFetched(), button(tr("Try again"), () => location.reload(), "button"));
  throw new Told();
}

/** An error that has already been shown. */
export class Told extends Error {}

/** `action`, with any failure of it put before the learner. @param {() => unknown} action */
export function reporting(action) {
  return async () => {
    try {
      await action();
    } catch (error) {
      if (error instanceof Told) return;
      notify("action", error instanceof NotFetched ? notFetched() : /** @type {Error} */ (error).message);
    }
  };
}

/** `action`, ignoring presses while an earlier one is being answered. @param {() => unknown} action */
export function singly(action) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    withdraw("action");
    await reporting(action)();
    isBusy = false;
  };
}

/** Resolves to whether the learner agreed. @param {string} question @param {string} yes */
export function ask(question, yes) {
  const dialog = el("dialog", { class: "card", "aria-labelledby": "page:question" });
  const agree = button(yes, () => dialog.close("yes"), "button");
  const refuse = button(tr("Cancel"), () => dialog.close());
  fill(dialog, el("p", { id: "page:question" }, question), el("div", { class: "actions" }, refuse, agree));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
