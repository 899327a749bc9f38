// `veracade/stream`: a gate that releases each sentence of a stream once it is verified.
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import type { Verifier } from "../verifier.js";
import { type GateEvidence, Gatekeeper, type GateOptions } from "./gate.js";

export type { GateAction, GatedSentence, GateEvidence, GateOptions, GatePolicy } from "./gate.js";

/** Takes text, and evidence at its place in the text. Gives the text that may be shown. */
export interface Gate extends TransformStream<string | GateEvidence, string> {
  /** Adds evidence for the sentences that have not been checked yet. */
  addEvidence(evidence: GateEvidence): void;
}

/** Makes the gate for one stream. What it gives does not depend on how the text was chunked. */
export function createGate(verifier: Verifier, options: GateOptions = {}): Gate {
  const keeper = new Gatekeeper(verifier, options);
  const release = async (
    texts: AsyncIterable<string>,
    controller: TransformStreamDefaultController<string>,
    isLast = false,
  ) => {
    for await (const text of texts) controller.enqueue(text);
    const fallback = isLast || keeper.stopped ? keeper.fallback() : "";
    if (fallback) controller.enqueue(fallback);
    // This also cancels the source, so that the model stops writing.
    if (keeper.stopped) controller.terminate();
  };
  const stream = new TransformStream<string | GateEvidence, string>({
    async transform(chunk, controller) {
      if (typeof chunk === "string") return release(keeper.push(chunk), controller);
      if (isRecord(chunk) && (chunk.passages || chunk.messages)) return keeper.addEvidence(chunk);
      throw new VeracadeError(
        "invalid_input",
        "the gate takes text or evidence; pipe bytes through a TextDecoderStream",
      );
    },
    flush: (controller) => release(keeper.finish(), controller, true),
  });
  return Object.assign(stream, { addEvidence: (evidence: GateEvidence) => keeper.addEvidence(evidence) });
}
