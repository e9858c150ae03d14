// Keeps a page in step with its host: it notices a new build, and has an offline copy kept.

import { noticeUpdate } from "./dom.js";
import { askHost, home, pageData, root } from "./page.js";

const MILLISECONDS_BETWEEN_LOOKS = 700;

export async function followHost() {
  if ((await askHost()).isLive) return followBuilds();
  addEventListener("visibilitychange", () => document.hidden || noticeUpdate());
  addEventListener("online", noticeUpdate);
  addEventListener("pageshow", (event) => event.persisted && noticeUpdate());
  // There is none on an insecure origin, or where storage is blocked. The site then needs the network.
  await keepOfflineCopy().catch(() => {});
}

/** Under `bugkata site serve`, an author sees each edit at once. */
async function followBuilds() {
  if ((await askHost()).isReplaced) location.reload();
  else setTimeout(followBuilds, MILLISECONDS_BETWEEN_LOOKS);
}

async function keepOfflineCopy() {
  if (/** @type {any} */ (navigator).connection?.saveData) return;
  const { serviceWorker } = navigator;
  serviceWorker.addEventListener("message", ({ data }) => {
    if (data.isKept) document.querySelector('[data-part="offline"]')?.removeAttribute("hidden");
  });
  const { installing, waiting, active } = await serviceWorker.register(new URL("service-worker.js", root));
  const order = { prefix: home.href.slice(root.href.length), used: pageData("play")?.packages ?? [] };
  (installing ?? waiting ?? active)?.postMessage(order);
}
