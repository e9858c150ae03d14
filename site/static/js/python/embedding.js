// bugkata's Python inside a Pyodide. The page's worker and the build's proof both go through this.

// `_TICK` in browser/page_host.py.
const TICK = 10;
const MILLISECONDS_BETWEEN_TICKS = 50;

export class Embedding {
  static options = { env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" }, stdout() {}, stderr() {} };
  #pyodide;
  /** @type {any} */
  #calls;
  /** @type {any} */
  bytecode;
  #nextTick = Infinity;

  /** @param {any} pyodide */
  constructor(pyodide) {
    this.#pyodide = pyodide;
    // Python looks here for a signal, even amid long arithmetic. A getter makes that a timer.
    pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get: () => this.#signal(), set() {} }));
  }

  get memory() {
    return this.#pyodide._module.HEAPU8?.length ?? 0;
  }

  /** @returns {string} */
  get standardLibrary() {
    return this.#pyodide.runPython("import sys; next(p for p in sys.path if '.zip' in p)");
  }

  /** Returns the path of a zip, which is imported as it is. A wheel is unpacked, and has none.
   * @param {string} name @param {Uint8Array} bytes */
  mount(name, bytes) {
    const pyodide = this.#pyodide;
    if (name.endsWith(".whl")) {
      pyodide.unpackArchive(bytes, "wheel", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
      return "";
    }
    pyodide.FS.writeFile(`/lib/${name}`, bytes);
    pyodide.pyimport("sys").path.append(`/lib/${name}`);
    return `/lib/${name}`;
  }

  /** @param {string} own the path of bugkata's own archive @param {string} language */
  start(own, language) {
    this.bytecode = this.#pyodide.pyimport("grader.browser.bytecode");
    this.bytecode.install();
    this.#calls = this.#pyodide.pyimport("grader.browser.bridge");
    this.#calls.start(own, language);
  }

  /** @param {string} name @param {object} values @param {(event: any) => void} [onEvent] */
  call(name, values, onEvent) {
    const report = (/** @type {string} */ text) => {
      const event = JSON.parse(text);
      if ("begin" in event) this.#nextTick = performance.now() + 1000 * event.timeout;
      onEvent?.(event);
    };
    try {
      return JSON.parse(this.#calls.call(name, JSON.stringify(values), report));
    } finally {
      this.#nextTick = Infinity;
    }
  }

  #signal() {
    if (this.#nextTick === Infinity || performance.now() < this.#nextTick) return 0;
    this.#nextTick = performance.now() + MILLISECONDS_BETWEEN_TICKS;
    return TICK;
  }
}
