import { type Digest, type ModelFiles, readManifest, readPart } from "./files.js";
import { ModelInstance, modelFailed } from "./instance.js";
import { ENGLISH } from "./languages.js";
import { invalidPack, type PackKind, totalBytes } from "./manifest.js";
import { clipPair } from "./pair.js";

export type { ModelFile, ModelFiles } from "./files.js";

/** The model's probabilities for one pair, and how much of the pair it read. */
export interface Inference {
  entailment: number;
  contradiction: number;
  neutral: number;
  /** The tokens the model read, markers included. */
  tokens: number;
  /** Whether the end of the premise was dropped to fit. */
  truncated: boolean;
}

/** What an encoder makes of a text. */
export interface Encoded {
  /** The id of each token. */
  ids: number[];
  /** Where each token starts and ends in the text's UTF-8. */
  spans: [start: number, end: number][];
  /** A row for the whole text, then one for each token, all of length 1. */
  vectors: Float32Array;
}

/** A loaded model, in a WebAssembly instance of its own. */
export interface NliEngine {
  /** Runs the model. A long premise is shortened; a hypothesis that does not fit is an error. */
  predict(premise: string, hypothesis: string): Inference;
  /** The token ids that `predict` would read. */
  tokenize(premise: string, hypothesis: string): number[];
  /** Runs an encoder. A long text is read in parts. */
  encode(text: string): Encoded;
  /** The languages that its pack declares. */
  languages(): string[];
  /** The size of the instance's memory, which never shrinks. */
  memoryBytes(): number;
  /** Lets the instance's memory be collected. */
  dispose(): void;
}

/** What to load, and how to watch and stop the load. */
export interface LoadOptions {
  /** A pack of the other kind is refused. The default is `classifier`. */
  kind?: PackKind | undefined;
  /** The default is Web Crypto, which copies each part. */
  digest?: Digest | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((loadedBytes: number, totalBytes: number) => void) | undefined;
}

type Instance = ModelInstance<"open" | "tokenize" | "predict" | "encode">;

interface PredictReply {
  probabilities: [entailment: number, contradiction: number, neutral: number];
  tokens: number;
  truncated: boolean;
}

interface EncodeReply extends Omit<Encoded, "vectors"> {
  width: number;
  address: number;
}

const WRONG_KIND = {
  classifier: "it is an encoder, not an NLI model; give it as the encoder option or --encoder",
  encoder: "it is an NLI model, not an encoder; give it as nli.model or --model",
};

/** Streams a model pack into a new instance of the NLI module, checking each file against the manifest. */
export async function loadEngine(
  module: WebAssembly.Module,
  files: ModelFiles,
  { kind = "classifier", digest, signal, onProgress }: LoadOptions = {},
): Promise<NliEngine> {
  const manifest = await readManifest(files, signal);
  if ((manifest.kind ?? "classifier") !== kind) throw invalidPack(WRONG_KIND[kind]);
  const instance: Instance = await ModelInstance.create(module);
  const data = instance.input(totalBytes(manifest.files));
  let offset = 0;
  for (const part of manifest.files) {
    const target = data.subarray(offset, offset + part.bytes);
    await readPart(target, files, part, signal, (length) => onProgress?.(offset + length, data.length), digest);
    offset += part.bytes;
  }
  const { max_tokens } = instance.call<{ max_tokens: number }>("open", manifest.version, invalidPack);
  return engineOn(instance, max_tokens, manifest.languages ?? ENGLISH);
}

function engineOn(instance: Instance, maxTokens: number, languages: string[]): NliEngine {
  function callOnPair<Reply>(name: "tokenize" | "predict", wholePremise: string, hypothesis: string) {
    const { premise, clipped } = clipPair(wholePremise, hypothesis, maxTokens);
    const encoder = new TextEncoder();
    const [first, second] = [encoder.encode(premise), encoder.encode(hypothesis)];
    const input = instance.input(first.length + second.length);
    input.set(first);
    input.set(second, first.length);
    return { reply: instance.call<Reply>(name, first.length, modelFailed), clipped };
  }

  return {
    predict(premise, hypothesis) {
      const { reply, clipped } = callOnPair<PredictReply>("predict", premise, hypothesis);
      const [entailment, contradiction, neutral] = reply.probabilities;
      return { entailment, contradiction, neutral, tokens: reply.tokens, truncated: reply.truncated || clipped };
    },
    tokenize: (premise, hypothesis) => callOnPair<number[]>("tokenize", premise, hypothesis).reply,
    encode(text) {
      const bytes = new TextEncoder().encode(text);
      instance.input(bytes.length).set(bytes);
      const { ids, spans, width, address } = instance.call<EncodeReply>("encode", 0, modelFailed);
      return { ids, spans, vectors: instance.floats(address, (ids.length + 1) * width) };
    },
    languages: () => languages,
    memoryBytes: () => instance.memoryBytes(),
    dispose: () => instance.dispose(),
  };
}
