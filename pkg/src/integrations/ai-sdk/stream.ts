// The gate, on a stream of the SDK's parts.
import type { Verifier } from "../../verifier.js";
import { type GatedSentence, Gatekeeper, type GateOptions } from "../gate.js";
import { providerToolResults } from "./evidence.js";
import { type StreamPart, withFindings } from "./types.js";

type Finish = Extract<StreamPart, { type: "finish" }>;

/** The provider is cut off before it reports its usage. */
const STOPPED: Finish = {
  type: "finish",
  finishReason: { unified: "content-filter", raw: "veracade" },
  usage: {
    inputTokens: { total: undefined, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
    outputTokens: { total: undefined, text: undefined, reasoning: undefined },
  },
};

/** Gates each block of text, and passes every other part on. The `finish` part carries what was decided. */
export function gateParts(verifier: Verifier, options: GateOptions): TransformStream<StreamPart, StreamPart> {
  const gate = new PartGate(verifier, options);
  return new TransformStream({
    async transform(part, controller) {
      for await (const passed of gate.pass(part)) controller.enqueue(passed);
      if (gate.stopped) controller.terminate();
    },
    async flush(controller) {
      for await (const passed of gate.endBlocks()) controller.enqueue(passed);
    },
  });
}

class PartGate {
  readonly #verifier: Verifier;
  readonly #options: GateOptions;
  readonly #blocks = new Map<string, Gatekeeper>();
  readonly #sentences: GatedSentence[] = [];

  constructor(verifier: Verifier, options: GateOptions) {
    const onSentence = (sentence: GatedSentence) => {
      this.#sentences.push(sentence);
      options.onSentence?.(sentence);
    };
    this.#verifier = verifier;
    this.#options = { ...options, onSentence };
  }

  get stopped(): boolean {
    return this.#sentences.at(-1)?.action === "stop";
  }

  async *pass(part: StreamPart): AsyncGenerator<StreamPart> {
    if (part.type === "text-delta") {
      // Some providers need a delta's metadata back on the next turn.
      if (part.providerMetadata) yield { ...part, delta: "" };
      yield* deltas(part.id, this.#block(part.id).push(part.delta));
    } else if (part.type === "text-end") {
      yield* deltas(part.id, this.#block(part.id).finish());
      this.#blocks.delete(part.id);
      yield part;
    } else if (part.type === "finish") {
      yield* this.endBlocks();
      yield this.#reporting(this.stopped ? { ...part, finishReason: STOPPED.finishReason } : part);
      return;
    } else {
      if (part.type === "tool-result") this.#addToolResult(part);
      yield part;
    }
    if (this.stopped) yield* this.pass(STOPPED);
  }

  /** Ends the blocks that the provider left open. */
  async *endBlocks(): AsyncGenerator<StreamPart> {
    for (const [id, keeper] of this.#blocks) {
      if (!this.stopped) yield* deltas(id, keeper.finish());
      yield { type: "text-end", id };
    }
    this.#blocks.clear();
  }

  #block(id: string): Gatekeeper {
    const keeper = this.#blocks.get(id) ?? new Gatekeeper(this.#verifier, this.#options);
    this.#blocks.set(id, keeper);
    return keeper;
  }

  #addToolResult(part: StreamPart): void {
    const messages = providerToolResults([part]);
    this.#options.messages = [...(this.#options.messages ?? []), ...messages];
    for (const keeper of this.#blocks.values()) keeper.addEvidence({ messages });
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
