// One worker, and the page's end of the conversation with it.

import { language, pageData, root } from "../page.js";

const runtime = pageData("runtime");
const [own, ...forChecks] = /** @type {string[]} */ (runtime.archives);
const MOST_MEMORY = 512 * 2 ** 20;

/** @param {string} path */
const address = (path) => new URL(path, root).href;

/** Python itself could not be fetched or started. */
export class NotLoaded extends Error {}

export class Interpreter {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(error: Error) => void} */
  #interrupt = () => {};
  /** @type {Promise<unknown> | undefined} */
  #prepared;
  ended = false;
  isBloated = false;
  booted = this.#setUp({
    task: "boot",
    indexURL: new URL(runtime.pyodide, location.href).href,
    own: address(own),
    site: root.href,
    language,
  });

  /** Load pytest and the lesson's packages. @param {any} bundle @param {string[]} packages */
  prepare(bundle, packages) {
    this.#prepared ??= Promise.all([
      this.booted,
      this.install([...forChecks, ...packages]),
      this.#setUp({ task: "call", name: "preload", values: { libraries: bundle.preload } }),
    ]);
    return this.#prepared;
  }

  /** @param {string[]} packages */
  install(packages) {
    return this.#setUp({ task: "install", urls: packages.map(address) });
  }

  /** @param {string} name @param {object} values @param {(event: any) => void} [onEvent] */
  call(name, values, onEvent) {
    return this.#send({ task: "call", name, values }, onEvent);
  }

  keepBytecode() {
    return this.#send({ task: "keepBytecode" }).catch(() => {});
  }

  /** @param {string} cause */
  end(cause) {
    this.ended = true;
    this.#worker.terminate();
    this.#interrupt(new Error(cause));
  }

  /** @param {object} message */
  #setUp(message) {
    const done = this.#send(message).catch((error) => {
      throw new NotLoaded(error.message);
    });
    // It may fail while nobody waits for it.
    done.catch(() => {});
    return done;
  }

  /** One message at a time. Any failure ends the worker, as Pyodide does not recover.
   * @param {object} message @param {(event: any) => void} [onEvent] @returns {Promise<any>} */
  #send(message, onEvent) {
    const sent = () =>
      new Promise((resolve, reject) => {
        if (this.ended) return reject(new Error("ended"));
        this.#interrupt = reject;
        this.#worker.onerror = (event) => this.end(event.message ?? "worker.js");
        this.#worker.onmessage = ({ data }) => {
          if (data.event) return onEvent?.(data.event);
          if (data.failure) return this.end(data.failure);
          this.isBloated = data.memory > MOST_MEMORY;
          resolve(data.result);
        };
        this.#worker.postMessage(message);
      });
    const result = this.#queue.then(sent);
    this.#queue = result.catch(() => {});
    return result;
  }
}
