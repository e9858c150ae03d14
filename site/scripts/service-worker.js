// Keeps a copy of the site, for when the network is gone. Pages come from it only then.

const root = new URL("./", location.href);
const CACHE = `bugkata ${root.pathname}`;
const LIST = new URL("offline.json", root).href;
const TYPES = { html: "text/html; charset=utf-8", json: "application/json", txt: "text/plain; charset=utf-8" };

const address = (name) => (name.includes("://") ? name : new URL(name.split("/").map(encodeURIComponent).join("/"), root).href);
// Pages do not escape every character that `address` does.
const normal = (url) => (url.startsWith(root.href) ? address(nameOf(url)) : url);
const nameOf = (url) => decodeURIComponent(new URL(url).pathname.slice(root.pathname.length));

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  // A page asks with "no-store" whether it is current, which only the network can say.
  if (method === "GET" && cache !== "no-store" && url.startsWith("http")) event.respondWith(answer(event.request));
});

let keeping = Promise.resolve();
addEventListener("message", (event) => {
  keeping = keeping.then(() => keep(event.data)).then(() => true, () => false);
  event.waitUntil(keeping.then((isKept) => event.source.postMessage({ isKept })));
});

async function answer(request) {
  const isPage = request.mode === "navigate";
  // What is kept on its own has its content's hash or its version in its name, and never changes.
  const kept = await (await caches.open(CACHE)).match(normal(request.url)).catch(() => {});
  if (kept) return kept;
  try {
    const response = await (isPage ? fetch(request.url, { cache: "no-cache", redirect: "manual" }) : fetch(request));
    // A tab that was opened before a republish may still ask for a file of its own build.
    return (response.status === 404 && !isPage && (await fromPack(request.url))) || response;
  } catch {
    return (await fromPack(request.url)) ?? Response.error();
  }
}

async function fromPack(url) {
  if (!url.startsWith(root.href)) return undefined;
  const cache = await caches.open(CACHE);
  const name = nameOf(url).replace(/(^|\/)$/, "$1index.html");
  const folder = name.split("/").slice(0, -1).join("/");
  const { packs = [] } = (await (await cache.match(LIST))?.json()) ?? {};
  for (const pack of packs.filter(({ folders }) => folders.includes(folder))) {
    const text = (await (await cache.match(address(pack.url)))?.json())?.[name];
    if (text !== undefined) return new Response(text, { headers: { "Content-Type": TYPES[name.split(".").pop()] } });
  }
  return undefined;
}

/** Fetch what is missing of the latest build, for the language in `prefix`; then drop the former. */
async function keep({ prefix, used }) {
  const cache = await caches.open(CACHE);
  const latest = await (await fetchWhole(`${LIST}?${Date.now()}`, { cache: "no-store" })).json();
  const list = await (await fetchWhole(address(latest))).json();
  const packs = list.packs.filter((pack) => [null, prefix].includes(pack.prefix));
  const wanted = [...list.files, ...list.large.filter((name) => used.includes(name)), ...packs.map(({ url }) => url)];
  const had = new Set((await cache.keys()).map(({ url }) => url));
  const missing = wanted.map(address).filter((url) => !had.has(url));
  const fetchInTurn = async () => {
    for (let url; (url = missing.pop()); ) await cache.put(url, await fetchWhole(url));
  };
  await Promise.all([fetchInTurn(), fetchInTurn(), fetchInTurn()]);
  // Only now, so that the copy is always one whole build.
  await cache.put(LIST, Response.json(list));
  const current = new Set([LIST, ...[...list.files, ...list.large, ...list.packs.map(({ url }) => url)].map(address)]);
  await Promise.all([...had].filter((url) => !current.has(url)).map((url) => cache.delete(url)));
}

async function fetchWhole(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}
