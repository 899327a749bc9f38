// A verifier's options, from the config file and the flags that override it.
import { dirname, resolve } from "node:path";
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import { resolveJudge } from "../judge/environment.js";
import { MAX_THREADS } from "../settings.js";
import type { VerifierOptions } from "../verifier.js";
import type { Context } from "./command.js";
import { warnOfAnotherModel } from "./fitted-model.js";
import type { Flags } from "./flags.js";
import { readConfigData, readRequiredData } from "./input.js";

/** The flags of every command that makes a verifier. */
export const VERIFIER_FLAGS: Flags = {
  jobs: { value: "N", short: "j", help: "Work on up to N threads, each with its own copy of the model" },
  config: { value: "FILE", short: "c", help: "Options, as YAML or JSON" },
  locale: { value: "TAG", help: "Settles ambiguous numbers and dates, such as en-GB" },
  "no-nli": { help: "Turn Tier 2 off" },
  "require-model": { help: "Fail, rather than warn, if the model is needed and cannot be used" },
  model: { value: "DIR|URL", help: "Another model pack for Tier 2" },
  "second-model": { value: "DIR|URL", help: "A larger model's pack, to read what the first leaves in doubt" },
  "model-languages": { value: "LIST", help: "What the Tier 2 model reads, such as en,de, if its pack does not say" },
  encoder: { value: "DIR|URL", help: "An encoder's pack, to compare the meaning of translations and subtitles" },
  calibration: { value: "FILE", help: "Weights for claims and answers, from veracade eval --fit" },
  judge: { value: "PROVIDER", help: "Turn Tier 3 on: gemini, openai, anthropic or veracade (or off)" },
  "judge-model": { value: "NAME", help: "The judge's model" },
  "judge-url": { value: "URL", help: "The base address of the judge's API" },
  "judge-key": { value: "KEY", help: "The judge's key; VERACADE_JUDGE_API_KEY keeps it out of the process list" },
};

/** A command that only waits for its one result needs no thread, so by default it has none. */
export async function readOptions(context: Context, defaultThreads = 0): Promise<VerifierOptions> {
  const [config, locale, model] = ["config", "locale", "model"].map((flag) => context.value(flag));
  const options = config === undefined ? {} : await readConfig(config);
  options.threads = context.integer("jobs", 1, MAX_THREADS) ?? options.threads ?? defaultThreads;
  if (context.flags["require-model"]) options.require_model = true;
  if (locale !== undefined) options.locale = locale;
  if (model !== undefined) options.nli = { model };
  const languages = context.value("model-languages")?.split(",");
  for (const [name, value] of Object.entries({ languages, second: context.value("second-model") })) {
    if (value && options.nli !== false) options.nli = { ...(isRecord(options.nli) && options.nli), [name]: value };
  }
  options.encoder = context.value("encoder") ?? options.encoder;
  if (context.flags["no-nli"]) options.nli = false;
  const calibration = context.value("calibration");
  if (calibration !== undefined) options.calibration = await readRequiredData(calibration);
  options.judge = readJudge(context, options.judge);
  await warnOfAnotherModel(options);
  return options;
}

function readJudge(context: Context, configured: unknown): unknown {
  const [provider, model, url, api_key] = ["judge", "judge-model", "judge-url", "judge-key"].map((flag) =>
    context.value(flag),
  );
  const judge = resolveJudge(configured, process.env, { provider, model, url, api_key });
  if (!judge && provider === undefined && (model ?? url ?? api_key) !== undefined) {
    throw new VeracadeError("invalid_option", "--judge-model, --judge-url and --judge-key need --judge PROVIDER");
  }
  return judge;
}

async function readConfig(path: string): Promise<Record<string, unknown>> {
  const config = (await readConfigData(path)) ?? {};
  if (!isRecord(config)) throw new VeracadeError("invalid_option", `${path}: expected options as "name: value" pairs`);
  const { nli, encoder } = config;
  const beside = (pack: string) => (/^\w{2,}:\/\//.test(pack) ? pack : resolve(dirname(path), pack));
  for (const name of ["model", "second"]) {
    if (isRecord(nli) && typeof nli[name] === "string") nli[name] = beside(nli[name]);
  }
  if (typeof encoder === "string") config.encoder = beside(encoder);
  if (typeof config.calibration === "string") {
    config.calibration = await readRequiredData(resolve(dirname(path), config.calibration));
  }
  return config;
}
