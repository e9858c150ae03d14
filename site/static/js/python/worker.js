// Runs Pyodide, away from the page, so that no code can freeze it.

import { Embedding } from "./embedding.js";

const CACHE = "bugkata-bytecode";

/** @type {Embedding} */
let python;
/** Each archive's address, by its path in Python's file system. @type {Map<string, string>} */
const archives = new Map();
const installed = new Set();
let thisSite = "";
/** @type {string[]} */
const fromCache = [];

// There is none on an insecure origin, or where the user has blocked storage.
const cache = globalThis.caches?.open(CACHE).catch(() => undefined);

// When its WebAssembly cannot be had, Pyodide only warns, and then waits for ever.
const wasmFailure = new Promise((_, reject) => {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiate(source, imports);
    instance.catch(reject);
    return instance;
  };
});

/** An archive is named for its content, so every course on a host shares one copy. @param {string} url */
const keyOf = (url) => new URL(`/${CACHE}/${url.split("/").slice(-2).join("/")}`, location.href).href;

/** The copy with bytecode from an earlier visit, or else the site's own. @param {string} url */
async function load(url) {
  const kept = await (await cache)?.match(keyOf(url)).catch(() => undefined);
  if (kept) fromCache.push(keyOf(url));
  const response = kept ?? (await fetch(url));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.blob();
}

/** @param {string} url @param {Blob} content */
async function mount(url, content) {
  const path = python.mount(url.slice(url.lastIndexOf("/") + 1), new Uint8Array(await content.arrayBuffer()));
  if (path) archives.set(path, url);
  return path;
}

/** @type {Record<string, (details: any) => Promise<unknown>>} */
const tasks = {
  async boot({ indexURL, own, language, site }) {
    thisSite = site;
    const library = `${indexURL}python_stdlib.zip`;
    const [{ loadPyodide }, standard, core, lock] = await Promise.all([
      import(`${indexURL}pyodide.mjs`),
      load(library),
      load(own),
      // Left to Pyodide, a failure to fetch this would go unhandled.
      load(`${indexURL}pyodide-lock.json`).then((file) => file.text()),
    ]);
    const loading = loadPyodide({
      indexURL,
      packageBaseUrl: indexURL,
      lockFileContents: lock,
      stdLibURL: URL.createObjectURL(standard),
      ...Embedding.options,
    });
    python = new Embedding(await Promise.race([loading, wasmFailure]));
    archives.set(python.standardLibrary, library);
    python.start(await mount(own, core), language);
  },

  async install({ urls }) {
    const fresh = /** @type {string[]} */ (urls).filter((url) => !installed.has(url));
    const contents = await Promise.all(fresh.map(load));
    for (const [index, url] of fresh.entries()) {
      await mount(url, contents[index]);
      installed.add(url);
    }
  },

  async keepBytecode() {
    const store = await cache;
    for (const [path, url] of store ? archives : []) {
      const compiled = python.bytecode.with_bytecode(path);
      if (!compiled) continue;
      await store?.put(keyOf(url), new Response(compiled.toJs(), { headers: { Site: thisSite } })).catch(() => {});
      compiled.destroy();
    }
    // This site will never ask for its older archives again. Another's may still be in use.
    const stem = (/** @type {string} */ url) => url.replace(/-\w+\.zip$|@[^/]+\/[^/]+$/, "");
    const current = [...archives.values()].map(keyOf);
    for (const { url } of (await store?.keys()) ?? []) {
      const isReplaced = !current.includes(url) && current.map(stem).includes(stem(url));
      const isFromAnOlderRelease = url !== keyOf(url);
      if (isFromAnOlderRelease ? url.startsWith(thisSite) : isReplaced && (await store?.match(url))?.headers.get("Site") === thisSite) await store?.delete(url);
    }
  },

  async call({ name, values }) {
    return python.call(name, values, (event) => postMessage({ event }));
  },
};

onmessage = async ({ data }) => {
  const isStarting = data.task !== "call" || data.name === "preload";
  try {
    const result = await tasks[data.task](data);
    postMessage({ result, memory: python.memory });
  } catch (error) {
    // A damaged copy would otherwise fail every retry too.
    if (isStarting) for (const url of fromCache) await (await cache)?.delete(url).catch(() => {});
    postMessage({ failure: String(error).trim().split("\n").at(-1) });
  }
};
