// What every page does: show the learner's standing, watch over storage and the host, and keep
// the learner's place across languages.

import { button, el, fill, part, reporting, singly } from "./dom.js";
import { requireFile } from "./page.js";
import { inspect } from "./progress/damage.js";
import { refresh, watchStanding } from "./progress/log.js";
import { offerRescue } from "./progress/storage.js";
import { exportProgress } from "./progress/transfer.js";
import { runtime } from "./python/python.js";
import { tr } from "./text.js";
import { followHost } from "./updates.js";

/** Downloads are not in the offline copy, and a browser drops one that fails without a word. @param {HTMLAnchorElement} link */
function guardDownload(link) {
  const download = singly(async () => {
    await requireFile(link.href);
    el("a", { href: link.href, download: link.download }).click();
  });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    download();
  });
}

/** Call it once the page's own watchers are in place. */
export function startMasthead() {
  offerRescue(() => button(tr("Export progress"), exportProgress, "button"));
  inspect();
  watchStanding(({ xp }) => fill(part("total"), tr("{xp} XP", { xp })));
  for (const link of document.querySelectorAll("a[hreflang]")) {
    link.addEventListener("click", () => {
      const { search, hash } = location;
      Object.assign(link, { search, hash });
    });
  }
  for (const link of document.querySelectorAll("a[download]")) guardDownload(/** @type {HTMLAnchorElement} */ (link));
  runtime.addEventListener("retry", reporting(refresh));
  // A page that comes back from the browser's history has missed what happened meanwhile.
  addEventListener("pageshow", (event) => event.persisted && reporting(refresh)());
  reporting(refresh)();
  followHost();
}
