// Runs lessons' checks in Pyodide under Node.js, for publishing/pyodide_proof.py.

import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Embedding } from "../static/js/python/embedding.js";

const [indexURL, folder] = process.argv.slice(2);
const { archives, language, jobs } = JSON.parse(readFileSync(join(folder, "order.json"), "utf8"));
const bytesOf = (name) => new Uint8Array(readFileSync(join(folder, name)));
const report = (line) => appendFileSync(join(folder, "results.jsonl"), `${JSON.stringify(line)}\n`);

try {
  const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
  const python = new Embedding(await loadPyodide({ indexURL, ...Embedding.options }));
  const [own, ...others] = archives;
  python.start(python.mount(own, bytesOf(own)), language);
  for (const name of others) python.mount(name, bytesOf(name));
  python.call("preload", { libraries: [] });
  report({});
  for (const { bundle, answers } of jobs) {
    python.call("preload", { libraries: bundle.preload });
    const attempt = { earlier: [], is_cautious: false };
    const check = (texts) => python.call("check", { attempt, bundle, texts }).value;
    report(Object.fromEntries(Object.entries(answers).map(([name, texts]) => [name, check(texts)])));
  }
  process.exit(0);
} catch (error) {
  console.error(String(error).trim().split("\n").at(-1));
  process.exit(1);
}
