import { VeracadeError } from "../error.js";
import { type ModelFiles, readManifest, readPart } from "./files.js";
import { ModelInstance, modelFailed } from "./instance.js";
import { invalidPack, totalBytes } from "./manifest.js";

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

/** A loaded model, in a WebAssembly instance of its own. */
export interface NliEngine {
  /** Runs the model. A long premise is shortened; a hypothesis that does not fit is an error. */
  predict(premise: string, hypothesis: string): Inference;
  /** The token ids that `predict` would read. */
  tokenize(premise: string, hypothesis: string): number[];
  /** The size of the instance's memory, which never shrinks. */
  memoryBytes(): number;
  /** Lets the instance's memory be collected. */
  dispose(): void;
}

/** How to watch and stop a load. */
export interface LoadOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((loadedBytes: number, totalBytes: number) => void) | undefined;
}

type Instance = ModelInstance<"open" | "tokenize" | "predict">;

interface PredictReply {
  probabilities: [entailment: number, contradiction: number, neutral: number];
  tokens: number;
  truncated: boolean;
}

/** Several times the longest token. Text past this cannot be read, so it is not copied into the module. */
const MAX_CHARACTERS_PER_TOKEN = 64;

/** Streams a model pack into a new instance of the NLI module, checking each file against the manifest. */
export async function loadEngine(
  module: WebAssembly.Module,
  files: ModelFiles,
  { signal, onProgress }: LoadOptions = {},
): Promise<NliEngine> {
  const manifest = await readManifest(files, signal);
  const instance: Instance = await ModelInstance.create(module);
  const data = instance.input(totalBytes(manifest.files));
  let offset = 0;
  for (const part of manifest.files) {
    const target = data.subarray(offset, offset + part.bytes);
    await readPart(target, files, part, signal, (length) => onProgress?.(offset + length, data.length));
    offset += part.bytes;
  }
  const { max_tokens } = instance.call<{ max_tokens: number }>("open", 0, invalidPack);
  return engineOn(instance, max_tokens * MAX_CHARACTERS_PER_TOKEN);
}

function engineOn(instance: Instance, maxCharacters: number): NliEngine {
  function callOnPair<Reply>(name: "tokenize" | "predict", premise: string, hypothesis: string): Reply {
    if (hypothesis.length > maxCharacters) {
      throw new VeracadeError("limit_exceeded", `hypothesis is too long: it has over ${maxCharacters} characters`);
    }
    const encoder = new TextEncoder();
    const [first, second] = [encoder.encode(premise.slice(0, maxCharacters)), encoder.encode(hypothesis)];
    const input = instance.input(first.length + second.length);
    input.set(first);
    input.set(second, first.length);
    return instance.call(name, first.length, modelFailed);
  }

  return {
    predict(premise, hypothesis) {
      const { probabilities, tokens, truncated } = callOnPair<PredictReply>("predict", premise, hypothesis);
      const [entailment, contradiction, neutral] = probabilities;
      return { entailment, contradiction, neutral, tokens, truncated: truncated || premise.length > maxCharacters };
    },
    tokenize: (premise, hypothesis) => callOnPair("tokenize", premise, hypothesis),
    memoryBytes: () => instance.memoryBytes(),
    dispose: () => instance.dispose(),
  };
}
