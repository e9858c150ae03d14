// What every page does: show the learner's standing, and keep their place across languages.

import { button, fill, part, reporting } from "./dom.js";
import { refresh, watchStanding } from "./progress/log.js";
import { offerRescue } from "./progress/storage.js";
import { exportProgress } from "./progress/transfer.js";
import { runtime } from "./python/python.js";
import { tr } from "./text.js";

/** Call it once the page's own watchers are in place. */
export function startMasthead() {
  offerRescue(() => button(tr("Export progress"), exportProgress, "button"));
  watchStanding(({ xp }) => fill(part("total"), tr("{xp} XP", { xp })));
  for (const link of document.querySelectorAll("a[hreflang]")) {
    link.addEventListener("click", () => {
      const { search, hash } = location;
      Object.assign(link, { search, hash });
    });
  }
  runtime.addEventListener("retry", reporting(refresh));
  // A page that comes back from the browser's history has missed what happened meanwhile.
  addEventListener("pageshow", (event) => event.persisted && reporting(refresh)());
  reporting(refresh)();
}
