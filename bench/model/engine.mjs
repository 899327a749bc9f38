// The NLI engine without the verifier around it, and pairs of exact lengths.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { loadEngine } from "../../pkg/dist/lib/nli/engine.js";
import { distDir } from "../../scripts/build/support.mjs";
import { biographies, person } from "../text.mjs";

/** The lengths of pair that are timed, in tokens. */
export const LENGTHS = [64, 128, 256];

/** More than any word takes. */
const CHARACTERS_PER_TOKEN = 8;

/** Loads the built model. */
export async function bareEngine(modulePath = join(distDir, "nli/nli.wasm")) {
  const module = await WebAssembly.compile(await readFile(modulePath));
  return loadEngine(module, (name) => readFile(join(distDir, "model", name)));
}

/**
 * A different pair for each `seed`, of exactly `tokens` tokens, and its ids.
 * @param {import("../../pkg/dist/lib/nli/engine.js").NliEngine} engine
 * @param {number} tokens
 * @param {number} seed
 */
export function pairOf(engine, tokens, seed) {
  const hypothesis = `${person(seed).name} studied in ${person(seed + (seed % 2)).city}.`;
  const words = biographies(tokens * CHARACTERS_PER_TOKEN, seed).split(/\s+/);
  const idsOf = () => engine.tokenize(words.join(" "), hypothesis);
  while (idsOf().length > tokens) words.pop();
  while (idsOf().length < tokens) words.push("and");
  return { premise: words.join(" "), hypothesis, ids: idsOf() };
}
