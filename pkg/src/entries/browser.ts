// `veracade` in browsers.
import { languageFiles, verifierModule } from "../runtime/browser.js";
import { localModel } from "../runtime/browser-model.js";
import { Verifier, type VerifierOptions } from "../verifier.js";

export * from "../api.js";

/** Makes a verifier. The model is loaded when Tier 1 first leaves something open. */
export function createVerifier(options?: VerifierOptions): Promise<Verifier> {
  return Verifier.create({ languageFiles, verifierModule, localModel }, options);
}
