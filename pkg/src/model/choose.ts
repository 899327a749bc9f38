// Reads the `nli` and `encoder` options.
import { messageOf, VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import { ENGLISH, readLanguages } from "../nli/languages.js";
import type { PackKind } from "../nli/manifest.js";
import { ModelAlarm } from "./alarm.js";
import { ExternalModel, type PredictFunction, predictService } from "./external.js";
import type { LocalModel } from "./local.js";
import type { Model } from "./model.js";
import type { ModelSource } from "./source.js";
import { TwoReaders } from "./two-readers.js";

const DEFAULT_TIMEOUT_MS = 30_000;
/** A timer set for longer than this fires at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** Where Tier 2 runs: one of `model`, `url` and `predict`. */
export type NliOptions = ModelPlace & {
  /** The languages that the model reads, such as `["en", "de"]`, or `["*"]`. The default is its pack's, or English. */
  languages?: string[];
  /** The pack of a larger model, which reads only what the first leaves in doubt. It is loaded on first need. */
  second?: ModelSource;
};

type ModelPlace =
  | {
      /** A model pack to run in this process. */
      model?: ModelSource;
    }
  | {
      /** A service with `POST /predict`. The text of each pair is sent to it. */
      url: string | URL;
      /** Sent as a bearer token. */
      api_key?: string | undefined;
      /** How long one pair may take. The default is 30,000. */
      timeout_ms?: number;
    }
  | {
      /** Your own model. */
      predict: PredictFunction;
      /** How long one pair may take. The default is 30,000. */
      timeout_ms?: number;
    };

/**
 * Makes the in-process model of one runtime, from the bundled pack if no source is given.
 * @internal
 */
export type LocalModelFactory = (source: ModelSource | undefined, threads: number, kind: PackKind) => LocalModel;

const FIELDS = { url: ["url", "api_key", "timeout_ms"], predict: ["predict", "timeout_ms"], model: ["model"] };

/**
 * The model that the option asks for, not yet loaded; none if Tier 2 is off.
 * @internal
 */
export function chooseModel(
  nli: unknown,
  localModel: LocalModelFactory | undefined,
  threads: number,
  isRequired: boolean,
): Model | undefined {
  if (nli === false) return undefined;
  if ((nli === undefined || nli === null) && !localModel) return undefined;
  const options = nli === true ? {} : (nli ?? {});
  if (!isRecord(options)) throw invalid("nli", "expected false, or an object with model, url or predict");

  const { languages: _, second: secondSource, ...place } = options;
  const first = modelAt(place, localModel, threads);
  const second = choosePack("nli.second", secondSource, localModel, threads);
  return second ? new TwoReaders(first, second, new ModelAlarm(isRequired, "second model")) : first;
}

/** The languages of the model that the option asks for, unless only its pack can tell. */
export function declaredLanguages(nli: unknown): string[] | undefined {
  const { languages: tags, model } = isRecord(nli) ? nli : ({} as Record<string, unknown>);
  if (tags === undefined) return model === undefined ? ENGLISH : undefined;
  const languages = readLanguages(tags);
  if (!languages) throw invalid("nli.languages", 'expected a list of tags such as ["en", "de"], or ["*"]');
  return languages;
}

/**
 * The encoder or second model that the option asks for, not yet loaded.
 * @internal
 */
export function choosePack(
  option: "encoder" | "nli.second",
  source: unknown,
  localModel: LocalModelFactory | undefined,
  threads: number,
): LocalModel | undefined {
  if (source === undefined || source === null || source === false) return undefined;
  if (!localModel) throw invalid(option, "veracade/lite runs no model itself; import veracade");
  try {
    return localModel(source as ModelSource, threads, option === "encoder" ? "encoder" : "classifier");
  } catch (error) {
    throw new VeracadeError("invalid_option", messageOf(error).replace(/^nli\.model:/, `${option}:`));
  }
}

function modelAt(options: Record<string, unknown>, localModel: LocalModelFactory | undefined, threads: number): Model {
  const kind = (["url", "predict"] as const).find((field) => options[field] !== undefined) ?? "model";
  const stray = Object.keys(options).find((field) => options[field] !== undefined && !FIELDS[kind].includes(field));
  if (stray) {
    const known = Object.values(FIELDS).flat().includes(stray);
    throw invalid(`nli.${stray}`, known ? `cannot be used with nli.${kind}` : "unknown option");
  }

  if (kind === "model") {
    if (!localModel)
      throw invalid("nli", "veracade/lite runs no model itself; give url or predict, or import veracade");
    return localModel(options.model as ModelSource | undefined, threads, "classifier");
  }
  const predict = kind === "url" ? predictService(readUrl(options.url), readKey(options.api_key)) : options.predict;
  if (typeof predict !== "function") throw invalid("nli.predict", "expected a function");
  return new ExternalModel(predict as PredictFunction, readTimeout(options.timeout_ms));
}

function readUrl(value: unknown): URL {
  try {
    const url = new URL(value as string | URL, globalThis.location?.href);
    if (/^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  } catch {
    // Refused below, without quoting a URL that may hold a secret.
  }
  throw invalid("nli.url", "expected an http or https URL with no user name or password");
}

function readKey(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (typeof value === "string" && /^[!-~]+$/.test(value.trim())) return value.trim();
  throw invalid("nli.api_key", "expected printable ASCII with no spaces");
}

function readTimeout(value: unknown = DEFAULT_TIMEOUT_MS): number {
  if (typeof value === "number" && value > 0 && value <= MAX_TIMEOUT_MS) return value;
  throw invalid("nli.timeout_ms", `expected a number from 1 to ${MAX_TIMEOUT_MS}`);
}

function invalid(option: string, fault: string): VeracadeError {
  return new VeracadeError("invalid_option", `${option}: ${fault}`);
}
