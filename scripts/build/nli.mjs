// Compiles the NLI module to pkg/dist/nli.
import { join } from "node:path";
import { linkWithoutConstructors } from "./link.mjs";
import { distDir } from "./support.mjs";
import { compileModule } from "./wasm.mjs";

const EXPORTS = ["input_buffer", "reply_address", "reply_length", "open", "tokenize", "predict"];

export async function run() {
  linkWithoutConstructors(compileModule("nli", { dev: false }), EXPORTS, join(distDir, "nli/nli.wasm"));
}
