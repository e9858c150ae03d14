// Keeps a page in step with its host: it notices a new build, and has an offline copy kept.

import { el, noticeUpdate, notify, withdraw } from "./dom.js";
import { askHost, fetchJson, home, pageData, root } from "./page.js";
import { tr } from "./text.js";

const MILLISECONDS_BETWEEN_LOOKS = 700;

export async function followHost() {
  if ((await askHost()).isLive) return followBuilds();
  addEventListener("visibilitychange", () => document.hidden || noticeUpdate());
  addEventListener("online", noticeUpdate);
  addEventListener("pageshow", (event) => event.persisted && noticeUpdate());
  // There is none on an insecure origin, or where storage is blocked. The site then needs the network.
  await keepOfflineCopy().catch(() => {});
}

/** Under `bugkata site serve`, an author sees each edit at once, or why not. @param {string} told so that a dismissed notice stays away */
async function followBuilds(told = "") {
  const { isReplaced, isRemoved } = await askHost();
  if (isReplaced) return location.reload();
  const { hasFailed, faults = "" } = await fetchJson("last-build.json").catch(() => ({}));
  const left = isRemoved ? tr("The last build has left this page out, so what you see is out of date.") : "";
  const text = hasFailed ? tr("The last build failed, so this page may be out of date.") : left;
  const news = text && text + faults;
  if (!news) withdraw("build");
  else if (news !== told) notify("build", text, faults && el("pre", { tabindex: 0 }, faults));
  setTimeout(() => followBuilds(news), MILLISECONDS_BETWEEN_LOOKS);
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
