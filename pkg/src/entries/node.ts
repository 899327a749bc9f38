// `veracade` in Node.
import { languageFiles, verifierModule } from "../runtime/node.js";
import { localModel } from "../runtime/node-model.js";
import { threadPool } from "../runtime/node-threads.js";
import { Verifier, type VerifierOptions } from "../verifier.js";

export * from "../api.js";

/** Makes a verifier. The model is loaded when Tier 1 first leaves something open. */
export function createVerifier(options?: VerifierOptions): Promise<Verifier> {
  return Verifier.create({ languageFiles, verifierModule, localModel, threadPool }, options);
}
