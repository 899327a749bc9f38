// `veracade/lite` in Node.
import { languageFiles, verifierModule } from "../runtime/node.js";
import { threadPool } from "../runtime/node-threads.js";
import { Verifier, type VerifierOptions } from "../verifier.js";

export * from "../api.js";

/** Makes a verifier with no model of its own: Tier 1, a judge, and `nli: {url}` or `nli: {predict}`. */
export function createVerifier(options?: VerifierOptions): Promise<Verifier> {
  return Verifier.create({ languageFiles, verifierModule, threadPool }, options);
}
