// Runs Pyodide, away from the page, so that no code can freeze it.

const CACHE = "bugkata-bytecode";

/** @type {any} */
let pyodide;
/** @type {any} */
let calls;
/** @type {any} */
let bytecode;
/** Each archive's address, by its path in Python's file system. @type {Map<string, string>} */
const archives = new Map();
const installed = new Set();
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

/** The copy with bytecode from an earlier visit, or else the site's own. @param {string} url */
async function load(url) {
  const kept = await (await cache)?.match(url).catch(() => undefined);
  if (kept) fromCache.push(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.blob();
}

/** @param {string} url @param {Blob} content */
async function mount(url, content) {
  const bytes = new Uint8Array(await content.arrayBuffer());
  if (url.endsWith(".whl")) {
    pyodide.unpackArchive(bytes, "wheel", { extractDir: pyodide.sitePackages ?? "/lib" });
    pyodide.runPython("import sys, importlib; sys.path.append('/lib'); importlib.invalidate_caches()");
    return;
  }
  const path = `/lib/${url.split("/").pop()}`;
  pyodide.FS.writeFile(path, bytes);
  pyodide.pyimport("sys").path.append(path);
  archives.set(path, url);
}

/** @type {Record<string, (details: any) => Promise<unknown>>} */
const tasks = {
  async boot({ indexURL, own, language }) {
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
      env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" },
      stdout() {},
      stderr() {},
    });
    pyodide = await Promise.race([loading, wasmFailure]);
    archives.set(pyodide.runPython("import sys; next(p for p in sys.path if '.zip' in p)"), library);
    await mount(own, core);
    bytecode = pyodide.pyimport("grader.browser.bytecode");
    bytecode.install();
    calls = pyodide.pyimport("grader.browser.bridge");
    calls.start([...archives.keys()].at(-1), language);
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
      const compiled = bytecode.with_bytecode(path);
      if (!compiled) continue;
      await store?.put(url, new Response(compiled.toJs())).catch(() => {});
      compiled.destroy();
    }
    // An archive's name changes with its content, so older ones will never be asked for again.
    const stem = (/** @type {string} */ url) => url.replace(/-\w+\.zip$|@[^/]+\/[^/]+$/, "");
    const current = [...archives.values()];
    for (const { url } of (await store?.keys()) ?? []) {
      if (!current.includes(url) && current.map(stem).includes(stem(url))) await store?.delete(url);
    }
  },

  async call({ name, values }) {
    const report = (/** @type {string} */ event) => postMessage({ event: JSON.parse(event) });
    return JSON.parse(calls.call(name, JSON.stringify(values), report));
  },
};

onmessage = async ({ data }) => {
  const isStarting = data.task !== "call" || data.name === "preload";
  try {
    const result = await tasks[data.task](data);
    postMessage({ result, memory: pyodide._module.HEAPU8?.length ?? 0 });
  } catch (error) {
    // A damaged copy would otherwise fail every retry too.
    if (isStarting) for (const url of fromCache) await (await cache)?.delete(url).catch(() => {});
    postMessage({ failure: String(error).trim().split("\n").at(-1) });
  }
};
