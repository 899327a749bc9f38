import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEngine } from "../../pkg/dist/lib/nli/engine.js";
import { root } from "../support/veracade.mjs";

export const LABELS = ["entailment", "contradiction", "neutral"];
export const packFolder = join(root, "pkg/dist/model");
export const modulePath = join(root, "pkg/dist/nli/nli.wasm");

/** Texts with what an original model gives for them in PyTorch; reference.py writes them. */
export const readReference = (name) =>
  readFileSync(new URL(`${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Those of the bundled model's base, without the adapter. */
export const REFERENCE = readReference("reference");

const module = await WebAssembly.compile(readFileSync(modulePath));

/** A function from a file's name to its bytes in `folder`. */
export const filesIn = (folder) => (name) => readFileSync(join(folder, name));

/** An engine on `files`, by default the bundled pack. */
export const openEngine = (files = filesIn(packFolder), options = {}) => loadEngine(module, files, options);

/** The largest difference between two predictions' probabilities. */
export const distance = (a, b) => Math.max(...LABELS.map((label) => Math.abs(a[label] - b[label])));

/** Repeatable numbers from 0 to 1. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
