// Calls into Python. A worker that hangs or dies is replaced, and the run goes on.

import { Told, button, notify, withdraw } from "../dom.js";
import { tr } from "../text.js";
import { Interpreter, NotLoaded } from "./interpreter.js";

/** @typedef {{ bundle: any, packages: string[] }} Lesson */

// Python stops most runaway code itself; these only catch what it cannot.
const GRACE_SECONDS = 1.5;
const LOADING_GRACE_SECONDS = 10;
const IDLE_MILLISECONDS = 1500;

/** @type {Interpreter | undefined} */
let active;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let idleTimer = 0;

export const runtime = new EventTarget();

/** @param {Lesson} [lesson] */
async function ready(lesson) {
  if (active?.isBloated) active.end("memory");
  if (!active || active.ended) active = new Interpreter();
  await (lesson ? active.prepare(lesson.bundle, lesson.packages) : active.booted);
  withdraw("python");
  return active;
}

/**
 * Runs `work` after all earlier work.
 * @template T @param {() => Promise<T>} work
 */
function inTurn(work) {
  clearTimeout(idleTimer);
  waiting += 1;
  const result = queue.then(work).finally(() => (waiting -= 1)).catch((error) => {
    if (!(error instanceof NotLoaded)) throw error;
    const text = tr("Python could not be loaded ({reason}). Check your connection.", { reason: error.message });
    notify("python", text, button(tr("Try again"), retry, "button"));
    throw new Told();
  });
  queue = result.then(whenIdle, () => {});
  return result;
}

function retry() {
  withdraw("python");
  runtime.dispatchEvent(new Event("retry"));
}

function whenIdle() {
  // Keeping bytecode takes seconds, and must not come between a run and its verdict.
  if (waiting) return;
  idleTimer = setTimeout(async () => {
    await active?.keepBytecode();
    document.documentElement.dataset.python = "idle";
  }, IDLE_MILLISECONDS);
}

/** @param {{ value?: any, refused?: string }} answer */
function unwrap(answer) {
  if (answer.refused) throw new Error(answer.refused);
  return answer.value;
}

/**
 * Ask a rule of the game. `values` is a function where they must be read at the last moment.
 * @param {string} name @param {object | (() => object)} values @param {string[]} [packages] @returns {Promise<any>}
 */
export function consult(name, values, packages) {
  return inTurn(async () => {
    const python = await ready();
    if (packages) await python.install(packages);
    return unwrap(await python.call(name, typeof values === "function" ? values() : values));
  });
}

/** @param {Lesson} lesson */
export function warmUp(lesson) {
  return inTurn(() => ready(lesson));
}

/**
 * Run the learner's code: "check", "trace", "example" or "console".
 * @param {string} name @param {Lesson} lesson @param {object} values
 * @param {(done: number) => void} [onProgress] @returns {Promise<any>}
 */
export function run(name, lesson, values, onProgress) {
  return inTurn(async () => {
    /** @type {object[]} */
    let earlier = [];
    let cautious = false;
    let isGivingUp = false;
    for (;;) {
      const python = await ready(lesson);
      /** @type {{ id: string, run: number, known: unknown } | undefined} */
      let current;
      let timer = 0;
      let deadline = 0;
      /** @param {any} event */
      const follow = (event) => {
        if ("begin" in event) {
          current = { id: event.begin, run: event.run, known: null };
          const grace = event.begin ? GRACE_SECONDS : LOADING_GRACE_SECONDS;
          deadline = performance.now() + 1000 * (event.timeout + grace);
        }
        if (event.sleeping) deadline += 1000 * event.sleeping;
        if (event.known && current) current.known ??= event.known;
        if (event.end) earlier.push({ result: event.end, run: event.run });
        if (event.end) onProgress?.(earlier.length);
        clearTimeout(timer);
        // Before the next check begins, another run may have to be laid out.
        if (event.end) [current, deadline] = [undefined, performance.now() + 1000 * LOADING_GRACE_SECONDS];
        timer = setTimeout(() => python.end("timeout"), deadline - performance.now());
      };
      try {
        const all = { ...values, bundle: lesson.bundle, attempt: { earlier: [...earlier], is_cautious: cautious } };
        return unwrap(await python.call(name, all, follow));
      } catch (error) {
        const cause = /** @type {Error} */ (error).message;
        if (!python.ended || isGivingUp) throw error;
        if (cause !== "timeout" && !cautious) {
          // Most often deep recursion, which a lower limit turns into a proper RecursionError.
          [earlier, cautious] = [[], true];
        } else if (current) {
          earlier.push({ ...current, cause });
        } else if (cautious) {
          // The code has broken pytest itself, between checks: all of it gets the blame.
          [earlier, isGivingUp] = [[{ id: "", known: null, cause }], true];
        } else {
          cautious = true;
        }
      } finally {
        clearTimeout(timer);
      }
    }
  });
}
