import { messageOf, VeracadeError } from "../../error.js";
import { isRecord } from "../../json.js";
import type { Prediction, PredictRequest } from "../../model/model.js";
import { ModelInstance, modelFailed } from "../instance.js";
import { type LabelOrder, labelOrder } from "../labels.js";
import { type EncodedPair, pairEncoder } from "./encoder.js";

/** A file's bytes, its URL or, in Node, its path. */
export type OnnxFile = Uint8Array | ArrayBuffer | URL | string;

/** An NLI classifier as Hugging Face exports it. */
export interface OnnxOptions {
  /** The .onnx file, with its weights inside. */
  model: OnnxFile;
  /** The model's tokenizer.json. */
  tokenizer: OnnxFile;
  /** The model's config.json, or the fields of it that are read. */
  config: OnnxFile | OnnxConfig;
  /** The longest pair that the model reads. The default is 512. */
  max_tokens?: number;
}

/** The fields of config.json that are read. */
export interface OnnxConfig {
  /** The label of each output, such as `{0: "entailment", 1: "neutral", 2: "contradiction"}`. */
  id2label: Record<string, string>;
  pad_token_id?: number | null;
}

/** A loaded ONNX classifier, in a WebAssembly instance of its own. */
export interface OnnxModel {
  /** Scores one pair. Give it to a verifier as `nli: {predict}`. */
  predict(pair: PredictRequest): Prediction;
  /** Lets the instance's memory be collected. */
  dispose(): void;
}

/** What differs between runtimes. */
export interface OnnxRuntime {
  module(): Promise<WebAssembly.Module>;
  read(location: URL | string): Promise<Uint8Array>;
}

const OPTION_NAMES = ["model", "tokenizer", "config", "max_tokens"];
const DEFAULT_MAX_TOKENS = 512;
/** A model that needs a plan for each length is padded to this, doubled as often as it takes. */
const SHORTEST_PADDED = 64;
const PROBE: PredictRequest = { premise: "yes", hypothesis: "no" };

/** Loads a classifier and tries it on one pair, so that a model that tract cannot run is refused here. */
export async function openOnnx(runtime: OnnxRuntime, options: OnnxOptions): Promise<OnnxModel> {
  const maxTokens = checkOptions(options);
  const read = (file: OnnxFile) => (isLocation(file) ? runtime.read(file) : bytesOf(file));
  const readJson = async (file: OnnxFile) => JSON.parse(new TextDecoder().decode(await read(file)));
  const config: OnnxConfig = await blame("config", async () =>
    isLocation(options.config) || "byteLength" in options.config ? readJson(options.config) : options.config,
  );
  const labels = await blame("config", () => labelOrder(config.id2label));
  const encode = await blame("tokenizer", async () => pairEncoder(await readJson(options.tokenizer), maxTokens));
  const instance = await ModelInstance.create<"open" | "classify">(await runtime.module());
  const { padded } = await blame("model", async () => {
    const file = await read(options.model);
    instance.input(file.length).set(file);
    return instance.call<{ padded: boolean }>("open", 0, (cause) => new VeracadeError("model_unavailable", cause));
  });

  function predict({ premise, hypothesis }: PredictRequest): Prediction {
    if (typeof premise !== "string" || typeof hypothesis !== "string") {
      throw new VeracadeError("invalid_input", "premise and hypothesis must be strings");
    }
    const pair = encode(premise, hypothesis);
    const tokens = pair.ids.length;
    const input = layOut(pair, padded ? Math.min(paddedLength(tokens), maxTokens) : tokens, config.pad_token_id ?? 0);
    instance.input(input.byteLength).set(new Uint8Array(input.buffer));
    return { ...byLabel(instance.call("classify", 0, modelFailed), labels), tokens, truncated: pair.truncated };
  }

  predict(PROBE);
  return { predict, dispose: () => instance.dispose() };
}

/** Returns `max_tokens`. */
function checkOptions(options: OnnxOptions): number {
  const invalid = (name: string, fault: string) => new VeracadeError("invalid_option", `${name}: ${fault}`);
  if (!isRecord(options)) throw invalid("options", "expected an object with model, tokenizer and config");
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown) throw invalid(unknown, "unknown option");
  const missing = (["model", "tokenizer", "config"] as const).find((name) => !options[name]);
  if (missing) throw invalid(missing, "required");
  const { max_tokens = DEFAULT_MAX_TOKENS } = options;
  if (!Number.isSafeInteger(max_tokens) || max_tokens < 1)
    throw invalid("max_tokens", "expected a positive whole number");
  return max_tokens;
}

/** Names the option in any error from `work`. */
async function blame<Result>(option: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new VeracadeError("model_unavailable", `${option} cannot be used: ${messageOf(cause)}`, { cause });
  }
}

function isLocation(file: unknown): file is URL | string {
  return typeof file === "string" || file instanceof URL;
}

function bytesOf(file: Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof file.byteLength !== "number") throw new Error("expected bytes, a URL or a path");
  return ArrayBuffer.isView(file) ? file : new Uint8Array(file);
}

function paddedLength(tokens: number): number {
  return tokens <= SHORTEST_PADDED ? SHORTEST_PADDED : 2 * paddedLength(tokens / 2);
}

/** Token ids, attention mask and token types, each `length` long. */
function layOut({ ids, types }: EncodedPair, length: number, padId: number): Int32Array {
  const input = new Int32Array(3 * length).fill(padId, 0, length).fill(1, length, length + ids.length);
  input.set(ids);
  input.set(types, 2 * length);
  return input;
}

function byLabel(probabilities: number[], labels: LabelOrder): Prediction {
  if (probabilities.length !== labels.count) {
    throw modelFailed(`it gives ${probabilities.length} scores, but id2label has ${labels.count} labels`);
  }
  const of = (output: number | undefined) => (output === undefined ? 0 : (probabilities[output] as number));
  return { entailment: of(labels.entailment), contradiction: of(labels.contradiction), neutral: of(labels.neutral) };
}

/** The bytes at a URL. */
export async function fetchBytes(url: URL | string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
