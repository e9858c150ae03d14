// The cards of the patterns of bug that the learner has fixed.

import { el, fill, part, reporting } from "./dom.js";
import { startMasthead } from "./masthead.js";
import { fetchJson, pageData } from "./page.js";
import { watchStanding } from "./progress/log.js";
import { plural, tr } from "./text.js";

/** @typedef {Record<"pattern" | "title" | "signs" | "catch" | "example" | "wrong" | "right", string>} Card */

/** @param {string} line of a diff */
function exampleLine(line) {
  const tag = line[0] === "-" ? "del" : line[0] === "+" ? "ins" : "span";
  return el(tag, {}, `${line[0]} ${line.slice(1)}\n`);
}

/** @param {Card} card @param {number} count */
const specimen = (card, count) =>
  el(
    "section",
    { class: "tile card specimen" },
    el("p", { class: "eyebrow" }, plural(count, "caught {n} time", "caught {n} times")),
    el("h2", {}, card.title),
    el("h3", {}, tr("What it looks like")),
    el("p", {}, card.signs),
    el("pre", { lang: "en" }, card.example.trimEnd().split("\n").map(exampleLine)),
    el("p", { class: "note" }, tr("With the bug: {result}", { result: card.wrong })),
    el("p", { class: "note" }, tr("Without it: {result}", { result: card.right })),
    el("h3", {}, tr("How to catch it")),
    el("p", {}, card.catch),
  );

/** @type {Record<string, number>} */
let counts = {};

async function show() {
  /** @type {Card[]} */
  const cards = await fetchJson(pageData("data").cards);
  const opened = cards.filter((card) => counts[card.pattern]).sort((a, b) => counts[b.pattern] - counts[a.pattern]);
  fill(part("count"), tr("Cards opened: {n} of {total}", { n: opened.length, total: cards.length }));
  fill(part("cards"), opened.map((card) => specimen(card, counts[card.pattern])));
}

watchStanding(({ cards }) => {
  counts = cards;
  reporting(show)();
});
startMasthead();
