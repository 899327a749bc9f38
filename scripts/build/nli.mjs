// Compiles the NLI module to pkg/dist/nli.
import { join } from "node:path";
import { linkWithoutConstructors } from "./link.mjs";
import { distDir } from "./support.mjs";
import { compileModule } from "./wasm.mjs";

const EXPORTS = ["input_buffer", "reply_address", "reply_length", "open", "tokenize", "predict", "encode"];

export async function run() {
  buildModule(join(distDir, "nli/nli.wasm"), { names: false });
}

/**
 * @param {string} target
 * @param {{names: boolean}} options whether to keep the names of functions, for a profiler
 */
export function buildModule(target, { names }) {
  const flags = [names ? "--strip-debug" : "--strip-all", ...EXPORTS.map((name) => `--export=${name}`)];
  linkWithoutConstructors(compileModule("nli", { dev: false }), flags, target);
}
