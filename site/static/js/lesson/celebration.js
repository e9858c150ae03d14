// What solving a lesson has earned, and where to go next.

import { button, el, fill, part } from "../dom.js";
import { hasUnsavedEvents } from "../progress/log.js";
import { exportProgress } from "../progress/transfer.js";
import { tr } from "../text.js";

const CONFETTI = 28;

/** @param {string} heading @param {import("../progress/log.js").Reward} [reward] only when it is new */
export function celebrate(heading, reward) {
  const next = document.querySelector('a[rel="next"]');
  const level = reward?.level && `${tr("Level up!")} ${tr("Level {n}: {name}", { n: reward.level, name: reward.levelName })}`;
  const gains = [
    level && el("li", {}, el("span", { "aria-hidden": "true" }, "🎉 "), level),
    ...(reward?.badges ?? []).map(({ icon, title }) =>
      el("li", {}, el("span", { "aria-hidden": "true" }, `${icon} `), tr("New badge: {title}", { title })),
    ),
    ...(reward?.cards ?? []).map((title) =>
      el("li", {}, el("span", { "aria-hidden": "true" }, "🪲 "), tr("New card in your bestiary: {title}", { title })),
    ),
  ].filter(Boolean);
  const pieces = Array.from({ length: reward?.xp ? CONFETTI : 0 }, (_, index) =>
    el("i", { style: `--n: ${index}; --x: ${Math.random() * 100}%; --turn: ${Math.random() * 720}deg` }),
  );
  fill(
    part("celebration"),
    el(
      "div",
      { class: "celebration card" },
      el("div", { class: "confetti", "aria-hidden": "true" }, pieces),
      el("h2", {}, heading, " ", reward?.xp && el("span", { class: "xp" }, `+${tr("{xp} XP", { xp: reward.xp })}`)),
      hasUnsavedEvents() && [
        el("p", { class: "message" }, tr("This could not be stored: the browser's storage is full or blocked. Export your progress before you leave this page.")),
        button(tr("Export progress"), exportProgress, "button"),
      ],
      gains.length && el("ul", {}, gains),
      next instanceof HTMLAnchorElement &&
        el("a", { class: "button", href: next.href }, tr("Next: {title}", { title: next.dataset.title })),
    ),
  );
}
