// Marking a chapter complete.

import { fill, part, singly } from "../dom.js";
import { move, watchStanding } from "../progress/log.js";
import { tr } from "../text.js";
import { celebrate } from "./celebration.js";
import { play } from "./lesson.js";

export function startChapter() {
  const complete = part("complete");
  watchStanding(({ lessons }) => {
    if (lessons[play.pricing.lesson]?.state !== "solved" || complete.hidden) return;
    complete.hidden = true;
    celebrate(tr("Chapter complete"));
  });
  complete.addEventListener(
    "click",
    singly(async () => {
      fill(part("status"), tr("Loading Python…"));
      const reward = await move(play.pricing, "done").finally(() => fill(part("status")));
      celebrate(tr("Chapter complete"), reward);
      part("celebration").focus();
    }),
  );
}
