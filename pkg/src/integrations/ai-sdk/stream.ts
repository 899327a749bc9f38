// The gate, on a stream of the SDK's parts.
import type { Verifier } from "../../verifier.js";
import { type GatedSentence, Gatekeeper, type GateOptions } from "../gate.js";
import { citedTexts, isWebSearch, providerEvidence } from "./evidence.js";
import { FILTERED, filtered, type StreamPart, withFindings } from "./types.js";

type Finish = Extract<StreamPart, { type: "finish" }>;

/** The provider is cut off before it reports its usage. */
const STOPPED: Finish = {
  type: "finish",
  finishReason: FILTERED,
  usage: {
    inputTokens: { total: undefined, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
    outputTokens: { total: undefined, text: undefined, reasoning: undefined },
  },
};

/** Gates the text, and passes every other part on. The `finish` part carries what was decided. */
export function gateParts(verifier: Verifier, options: GateOptions): TransformStream<StreamPart, StreamPart> {
  const gate = new PartGate(verifier, options);
  return new TransformStream({
    async transform(part, controller) {
      for await (const passed of gate.pass(part)) controller.enqueue(passed);
      if (gate.stopped) controller.terminate();
    },
    async flush(controller) {
      for await (const passed of gate.endText()) controller.enqueue(passed);
    },
  });
}

/** Parts that may stand between two blocks of one sentence. */
const BETWEEN_BLOCKS = ["source", "raw", "response-metadata"];

/** Providers start a new block at each citation, in mid-sentence, so blocks that follow each other are gated as one. */
class PartGate {
  readonly #keeper: Gatekeeper;
  readonly #sentences: GatedSentence[] = [];
  /** The id of the block that is open downstream, and the provider's own end of it, once that has come. */
  #open: string | undefined;
  #end: Extract<StreamPart, { type: "text-end" }> | undefined;
  #hasSearched = false;
  #hasCitations = false;
  #callsTool = false;

  constructor(verifier: Verifier, options: GateOptions) {
    const onSentence = (sentence: GatedSentence) => {
      this.#sentences.push(sentence);
      options.onSentence?.(sentence);
    };
    this.#keeper = new Gatekeeper(verifier, { ...options, onSentence });
  }

  get stopped(): boolean {
    return this.#keeper.stopped;
  }

  async *pass(part: StreamPart): AsyncGenerator<StreamPart> {
    this.#note(part);
    if (part.type === "finish") {
      yield* this.#finish(part);
      return;
    }
    if (part.type === "text-start" || part.type === "text-delta") {
      yield* this.#text(part);
    } else if (part.type === "text-end") {
      this.#end = part;
    } else {
      if (this.#end && !BETWEEN_BLOCKS.includes(part.type)) yield* this.endText();
      if (!this.stopped) yield part;
    }
    if (this.stopped) yield* this.#finish(STOPPED);
  }

  /** Gives the rest of the open block, and ends it. */
  async *endText(): AsyncGenerator<StreamPart> {
    const id = this.#open;
    if (id === undefined) return;
    yield* deltas(id, this.#keeper.finish());
    yield { ...this.#end, type: "text-end", id };
    this.#open = this.#end = undefined;
  }

  async *#text(part: Extract<StreamPart, { type: "text-start" | "text-delta" }>): AsyncGenerator<StreamPart> {
    const opens = this.#open === undefined;
    this.#open ??= part.id;
    const id = this.#open;
    if (opens) yield part.type === "text-start" ? part : { type: "text-start", id };
    // Some providers need a part's metadata back on the next turn.
    for (const own of [this.#end, opens && part.type === "text-start" ? undefined : part]) {
      if (own?.providerMetadata) yield { type: "text-delta", id, delta: "", providerMetadata: own.providerMetadata };
    }
    this.#end = undefined;
    if (part.type === "text-delta") yield* deltas(id, this.#keeper.push(part.delta));
  }

  #note(part: StreamPart): void {
    const messages = providerEvidence([part]);
    if (messages.length > 0) this.#keeper.addEvidence({ messages });
    this.#hasSearched ||= isWebSearch(part);
    this.#hasCitations ||= citedTexts(part).length > 0;
    this.#keeper.isBlind = this.#hasSearched && !this.#hasCitations;
    this.#callsTool ||= part.type === "tool-call" && !part.providerExecuted;
  }

  /** An answer that goes on to call a tool is not over, and so not emptied. */
  async *#finish(part: Finish): AsyncGenerator<StreamPart> {
    yield* this.endText();
    const isEmptied = this.#keeper.emptied && !this.#callsTool;
    const [id, delta] = ["veracade-fallback", isEmptied ? this.#keeper.fallback() : ""];
    if (delta)
      yield* [
        { type: "text-start", id },
        { type: "text-delta", id, delta },
        { type: "text-end", id },
      ] as const;
    yield this.#reporting(this.stopped || isEmptied ? { ...part, finishReason: filtered(part.finishReason) } : part);
  }

  #reporting(finish: Finish): Finish {
    const passed = this.#sentences.every(({ outcome }) => outcome === "verified" || outcome === "no_claims");
    return {
      ...finish,
      providerMetadata: withFindings(finish.providerMetadata, { passed, sentences: this.#sentences }),
    };
  }
}

async function* deltas(id: string, texts: AsyncIterable<string>): AsyncGenerator<StreamPart> {
  for await (const delta of texts) yield { type: "text-delta", id, delta };
}
