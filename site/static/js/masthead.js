// What every page does: show the learner's standing, watch over storage and the host, and keep
// the learner's place across languages.

import { button, fill, part, reporting } from "./dom.js";
import { inspect } from "./progress/damage.js";
import { refresh, watchStanding } from "./progress/log.js";
import { offerRescue } from "./progress/storage.js";
import { exportProgress } from "./progress/transfer.js";
import { runtime } from "./python/python.js";
import { tr } from "./text.js";
import { followHost } from "./updates.js";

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
  runtime.addEventListener("retry", reporting(refresh));
  // A page that comes back from the browser's history has missed what happened meanwhile.
  addEventListener("pageshow", (event) => event.persisted && reporting(refresh)());
  reporting(refresh)();
  followHost();
}
