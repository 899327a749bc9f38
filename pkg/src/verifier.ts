import { Call, type CallOptions } from "./call.js";
import { Core, type CoreFiles } from "./core.js";
import { VeracadeError } from "./error.js";
import { type FactsInput, prepareFacts } from "./facts/prepare.js";
import { readZone, type Zone } from "./facts/zone.js";
import type { JobName } from "./generated/public.js";
import type { Jobs, Options } from "./generated/types.js";
import { isRecord, maskLoneSurrogates, toJson } from "./json.js";
import { chooseJudge, type JudgeChoice, type JudgeOption } from "./judge/option.js";
import { ModelAlarm, modelUnavailable } from "./model/alarm.js";
import { chooseModel, choosePack, declaredLanguages, type LocalModelFactory, type NliOptions } from "./model/choose.js";
import type { LocalModel } from "./model/local.js";
import type { Model, Prediction, PredictRequest } from "./model/model.js";
import type { ModelSource } from "./model/source.js";
import type { Abilities, Runner, Services } from "./services.js";
import { type RunOptions, takeRunOptions } from "./settings.js";
import { decodeSubtitles, type SubtitlesInput } from "./subtitles/bytes.js";
import { declareWeight, disposeWhenCollected } from "./threads/collect.js";
import { Tracer } from "./trace.js";

/** Far above every field's own limit. It stops a request before copying it could exhaust wasm memory. */
const MAX_REQUEST_CHARACTERS = 64_000_000;
/** Enough to keep a thread busy though Tier 1 settles most items. */
const ITEMS_PER_THREAD = 8;

/** The request of a job, such as `RequestOf<"entities">`. */
export type RequestOf<Job extends JobName> = Jobs[Job]["request"];
/** The result of a job, such as `ResultOf<"entities">`. */
export type ResultOf<Job extends JobName> = Jobs[Job]["result"];

/** The settings of a verifier. Every one is optional. */
export interface VerifierOptions extends Omit<Options, "judge">, RunOptions {
  /** Tier 2: `false` turns it off; by default it is the bundled model, loaded on first need. */
  nli?: boolean | NliOptions;
  /** The pack of a multilingual encoder, which compares the meaning of translations and subtitles. Off by default. */
  encoder?: ModelSource | false;
  /** Tier 3: off by default. It is sent only the claims that stay in doubt, with their evidence. */
  judge?: JudgeOption;
}

/**
 * What an entry point supplies.
 * @internal
 */
export interface Runtime extends CoreFiles {
  /** Absent in `veracade/lite`. */
  localModel?: LocalModelFactory;
  /** Runs jobs on up to `size` other threads. Absent where they run on the calling thread. */
  threadPool?(core: Core, size: number): Runner;
}

interface Parts {
  /** On the calling thread. It checks the options and asks the judge. */
  core: Core;
  /** The core, or a pool of threads that have copies of it. */
  runner: Runner;
  model: Model | undefined;
  /** The model's, if they are known without loading it. */
  languages: string[] | undefined;
  encoder: LocalModel | undefined;
  alarms: Record<"model" | "encoder", ModelAlarm>;
  judge: JudgeChoice;
  zone: Zone | undefined;
  onTrace: RunOptions["onTrace"];
}

/** Checks text against evidence. Calls may overlap, and it stays usable after any error. */
export class Verifier {
  /**
   * Which of the upper tiers are turned on.
   * @internal
   */
  readonly tiers: { model: boolean; judge: boolean };
  /**
   * The `threads` option.
   * @internal
   */
  readonly threads: number;
  readonly #parts: Parts;
  readonly #calls = new Set<Call>();
  #disposed = false;

  private constructor(parts: Parts, threads: number) {
    const { core, runner, model, encoder, judge } = parts;
    this.tiers = { model: model !== undefined, judge: judge.settings !== undefined };
    this.threads = threads;
    this.#parts = parts;
    if (runner !== core)
      disposeWhenCollected(
        this,
        [runner, model, encoder].filter((part) => part !== undefined),
      );
  }

  /** @internal */
  static async create(runtime: Runtime, options?: VerifierOptions): Promise<Verifier> {
    if (!isRecord(options ?? {})) throw new VeracadeError("invalid_option", "the options must be an object");
    const { threads, require_model, onTrace, rest } = takeRunOptions(options ?? {});
    const { nli, encoder: encoderSource, ...settings } = rest;
    const model = chooseModel(nli, runtime.localModel, threads, require_model);
    const languages = declaredLanguages(nli);
    const encoder = choosePack("encoder", encoderSource, runtime.localModel, threads);
    if (require_model && !model && !encoder)
      throw new VeracadeError("invalid_option", "require_model: the model is turned off");
    const judge = chooseJudge(settings.judge);
    const zone = settings.time_zone == null ? undefined : readZone(settings.time_zone, "invalid_option");
    const core = await Core.create(runtime, { ...settings, judge: judge.settings });
    const runner = (threads > 0 && runtime.threadPool?.(core, threads)) || core;
    const alarms = { model: new ModelAlarm(require_model), encoder: new ModelAlarm(require_model, "encoder") };
    return new Verifier({ core, runner, model, languages, encoder, alarms, judge, zone, onTrace }, threads);
  }

  /** Checks extracted entities, and each of their properties, against the source. */
  async verifyEntities(request: RequestOf<"entities">, options?: CallOptions): Promise<ResultOf<"entities">> {
    return this.run("entities", request, options);
  }

  /** Checks every field of extracted JSON against the source, and looks for what was left out. */
  async verifyExtraction(request: RequestOf<"extraction">, options?: CallOptions): Promise<ResultOf<"extraction">> {
    return this.run("extraction", request, options);
  }

  /** Checks each claim against the source. */
  async verifyClaims(request: RequestOf<"claims">, options?: CallOptions): Promise<ResultOf<"claims">> {
    return this.run("claims", request, options);
  }

  /** Checks an answer, claim by claim, against the passages that it was written from. */
  async verifyAnswer(request: RequestOf<"answer">, options?: CallOptions): Promise<ResultOf<"answer">> {
    return this.run("answer", request, options);
  }

  /** Checks generated text against a record of data. */
  async verifyFacts(request: FactsInput, options?: CallOptions): Promise<ResultOf<"facts">> {
    requireObject(request);
    const prepared = await this.#perform(options, (call) => prepareFacts(request, this.#parts.zone, call.signal));
    return this.run("facts", prepared, options);
  }

  /** Checks a translation against its source text. */
  async verifyTranslation(request: RequestOf<"translation">, options?: CallOptions): Promise<ResultOf<"translation">> {
    return this.run("translation", request, options);
  }

  /** Checks several translations of one source, and orders those with no hard failure, best first. */
  async rankTranslations(request: RequestOf<"ranking">, options?: CallOptions): Promise<ResultOf<"ranking">> {
    return this.run("ranking", request, options);
  }

  /** Rejects with `invalid_input` unless a translation report, or its JSON text, follows the format. */
  async validateReport(report: unknown, expected?: { task_id?: string | number }): Promise<{ valid: boolean }> {
    return this.run("report_validation", { report: report ?? null, task_id: expected?.task_id });
  }

  /** Checks SRT or WebVTT subtitles, alone or against source subtitles or a transcript. */
  async verifySubtitles(request: SubtitlesInput, options?: CallOptions): Promise<ResultOf<"subtitles">> {
    return this.run("subtitles", decodeSubtitles(request), options);
  }

  /** The model's own probabilities for one pair. */
  async predict(request: PredictRequest, options?: CallOptions): Promise<Prediction> {
    requireObject(request);
    for (const field of ["premise", "hypothesis"] as const) {
      if (typeof request[field] !== "string") throw new VeracadeError("invalid_input", `${field}: expected a string`);
    }
    const { premise, hypothesis } = request;
    return this.#traced("predict", (tracer) =>
      tracer.time(2, () => this.#withModel(options, (model, call) => model.predict({ premise, hypothesis }, call))),
    );
  }

  /** Loads the model and any encoder now rather than on first need. Rejects with `model_unavailable` and the cause if it cannot. */
  async loadModel(options?: CallOptions): Promise<void> {
    const { model, encoder } = this.#parts;
    if (model || !encoder) await this.#withModel(options, (model, call) => model.load(call));
    if (encoder)
      await this.#perform(options, (call) =>
        encoder.load(call).catch((cause) => Promise.reject(modelUnavailable(cause, "encoder"))),
      );
  }

  /** The wasm memory that this verifier holds, the model's included. */
  get memoryBytes(): number {
    const { runner, model, encoder } = this.#parts;
    return runner.memoryBytes + (model?.memoryBytes ?? 0) + (encoder?.memoryBytes ?? 0);
  }

  /** Frees the verifier's memory and ends its threads. Calls in flight, and later ones, reject with `disposed`. */
  dispose(): void {
    this.#disposed = true;
    for (const call of this.#calls) call.stop(disposed());
    this.#parts.runner.dispose();
    this.#parts.model?.dispose();
    this.#parts.encoder?.dispose();
    declareWeight(this, 0);
  }

  /**
   * Runs any row of src/jobs/mod.rs.
   * @internal
   */
  async run<Job extends keyof Jobs>(
    job: Job,
    request: Jobs[Job]["request"],
    options?: CallOptions,
  ): Promise<Jobs[Job]["result"]> {
    requireObject(request);
    return this.#traced(job, (tracer) =>
      this.#perform(options, async (call) => {
        const json = toJson(request, "invalid_input");
        if (json.length > MAX_REQUEST_CHARACTERS) {
          throw new VeracadeError("limit_exceeded", `the request is longer than ${MAX_REQUEST_CHARACTERS} characters`);
        }
        const { masked, restore } = maskLoneSurrogates(json);
        const task = { job, request: masked, abilities: this.#abilities() };
        return JSON.parse(restore(await this.#parts.runner.run(task, this.#services(call, tracer), call)));
      }),
    );
  }

  /** A caller's own model or service is asked one pair at a time, as it may not bear more. */
  #abilities(): Abilities {
    const { model, encoder } = this.#parts;
    const isSpread = this.threads > 1 && model?.isLocal;
    return {
      hasModel: model !== undefined,
      hasEncoder: encoder !== undefined,
      itemsAtOnce: isSpread ? this.threads * ITEMS_PER_THREAD : 1,
    };
  }

  #services(call: Call, tracer: Tracer): Services {
    const { core, model, languages, encoder, alarms, judge } = this.#parts;
    return {
      infer: (premise, hypothesis) =>
        tracer.time(2, async () => model && alarms.model.watch(call, model.predict({ premise, hypothesis }, call))),
      encode: (text) => tracer.time(2, async () => encoder && alarms.encoder.watch(call, encoder.encode(text, call))),
      languagesOf: async (name) => {
        if (name === "model" && languages) return languages;
        const part = this.#parts[name];
        return tracer.time(2, async () => part && alarms[name].watch(call, part.languages(call)));
      },
      rule: (questions, maxCalls) => tracer.time(3, () => core.rule(questions, maxCalls, call, judge.judgeFunction)),
    };
  }

  /** The gate's splitting of its text is no check, and would swamp the traces. */
  #traced<T>(job: string, work: (tracer: Tracer) => Promise<T>): Promise<T> {
    const [tracer, { onTrace }] = [new Tracer(), this.#parts];
    return onTrace && job !== "split" ? tracer.report(job, onTrace, () => work(tracer)) : work(tracer);
  }

  #withModel<T>(options: CallOptions | undefined, work: (model: Model, call: Call) => Promise<T>): Promise<T> {
    return this.#perform(options, async (call) => {
      const { model } = this.#parts;
      if (!model) throw new VeracadeError("model_unavailable", "the model is turned off");
      return work(model, call).catch((cause) => Promise.reject(modelUnavailable(cause)));
    });
  }

  async #perform<T>(options: CallOptions | undefined, work: (call: Call) => Promise<T>): Promise<T> {
    if (this.#disposed) throw disposed();
    const call = new Call(options ?? {});
    this.#calls.add(call);
    try {
      return await call.perform(() => work(call));
    } finally {
      this.#calls.delete(call);
      if (this.#parts.runner !== this.#parts.core) declareWeight(this, this.memoryBytes);
    }
  }
}

function requireObject(request: unknown): void {
  if (!isRecord(request)) throw new VeracadeError("invalid_input", "the request must be an object with named fields");
}

function disposed(): VeracadeError {
  return new VeracadeError("disposed", "the verifier has been disposed of");
}
