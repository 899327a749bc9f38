// One verifier's own instance of the verifier module.
import type { Call, Progress } from "./call.js";
import { type ErrorCode, messageOf, VeracadeError } from "./error.js";
import { instantiate } from "./generated/bindings.js";
import { isRecord, maskLoneSurrogates, toJson } from "./json.js";
import { callJudge, type JudgeFunction } from "./judge/option.js";
import type { Model, Prediction } from "./model/model.js";

/** Far above every field's own limit. It stops a request before copying it could exhaust wasm memory. */
const MAX_REQUEST_CHARACTERS = 64_000_000;

/** `Call` in src/wasm/call.rs. */
interface CoreCall {
  signal: AbortSignal;
  hasModel: boolean;
  infer(premise: string, hypothesis: string): Promise<Prediction | undefined>;
  judge(argument: string, signal: AbortSignal): Promise<string>;
  progress(tier: Progress["tier"], done: number, total: number): void;
}

/** `Core` in src/wasm/mod.rs. */
interface WasmCore {
  run(job: string, request: string, call: CoreCall): Promise<string>;
  lacks_languages(job: string): boolean;
  install_languages(archive: Uint8Array): boolean;
}

/** How one runtime loads the verifier's own files. */
export interface CoreFiles {
  verifierModule(): Promise<WebAssembly.Module>;
  /** languages.bin: the tables for translations, and for locales other than English. */
  languageFiles(): Promise<Uint8Array>;
}

/** The parts of the upper tiers that live in JavaScript. */
export interface Tiers {
  model: Model | undefined;
  judgeFunction: JudgeFunction | undefined;
}

interface Bindings {
  Core: new (options: string) => WasmCore;
  memory: WebAssembly.Memory;
}

interface Instance {
  core: WasmCore;
  memory: WebAssembly.Memory;
  calls: Set<Call>;
}

/** Runs jobs in wasm. If the module ever traps, the calls in it fail and the next call gets a new instance. */
export class Core {
  readonly #files: CoreFiles;
  readonly #options: string;
  #instance: Instance | undefined;

  private constructor(files: CoreFiles, options: object) {
    this.#files = files;
    this.#options = maskLoneSurrogates(toJson(options, "invalid_option")).masked;
  }

  /** Instantiates the module, which checks the options. */
  static async create(files: CoreFiles, options: object): Promise<Core> {
    const core = new Core(files, options);
    await core.#start();
    return core;
  }

  get memoryBytes(): number {
    return this.#instance?.memory.buffer.byteLength ?? 0;
  }

  async run(job: string, request: unknown, call: Call, tiers: Tiers): Promise<unknown> {
    const json = toJson(request, "invalid_input");
    if (json.length > MAX_REQUEST_CHARACTERS) {
      throw new VeracadeError("limit_exceeded", `the request is longer than ${MAX_REQUEST_CHARACTERS} characters`);
    }
    const { masked, restore } = maskLoneSurrogates(json);
    const { core, calls } = this.#instance ?? (await this.#start());
    if (core.lacks_languages(job)) await this.#installLanguages(core);
    calls.add(call);
    try {
      return JSON.parse(restore(await core.run(job, masked, coreCall(call, tiers))));
    } catch (thrown) {
      throw fromWasm(thrown);
    } finally {
      calls.delete(call);
    }
  }

  /** Lets go of the instance, and so of its memory. */
  dispose(): void {
    this.#instance = undefined;
  }

  async #installLanguages(core: WasmCore): Promise<void> {
    const archive = await this.#files.languageFiles().catch((cause) => cannotLoad("languages.bin", cause));
    if (!core.install_languages(archive)) cannotLoad("languages.bin", "it is damaged");
  }

  async #start(): Promise<Instance> {
    const module = await this.#files.verifierModule().catch((cause) => cannotLoad("verifier.wasm", cause));
    const calls = new Set<Call>();
    let trapped = false;
    const guarded = (task: () => void) => () => {
      try {
        if (!trapped) task();
      } catch (trap) {
        trapped = true;
        if (this.#instance?.calls === calls) this.#instance = undefined;
        for (const call of calls) call.stop(fromWasm(trap));
      }
    };
    try {
      const bindings = (await instantiate(module, (task) => queueMicrotask(guarded(task)))) as Bindings;
      this.#instance ??= { core: new bindings.Core(this.#options), memory: bindings.memory, calls };
      return this.#instance;
    } catch (thrown) {
      throw fromWasm(thrown);
    }
  }
}

function coreCall(call: Call, { model, judgeFunction }: Tiers): CoreCall {
  return {
    signal: call.signal,
    hasModel: model !== undefined,
    infer: async (premise, hypothesis) =>
      model?.predict({ premise, hypothesis }, call).catch((error) => Promise.reject(messageOf(error))),
    judge: (argument, signal) => callJudge(judgeFunction, argument, signal),
    progress: (tier, done, total) => call.report({ stage: "check", tier, done, total }),
  };
}

function cannotLoad(file: string, cause: unknown): never {
  throw new VeracadeError("internal", `cannot load ${file}: ${messageOf(cause)}`, { cause });
}

/** Rust refuses with a plain `{code, message}`. Anything else is a fault of ours. */
function fromWasm(thrown: unknown): VeracadeError {
  if (isRecord(thrown) && !(thrown instanceof Error) && typeof thrown.message === "string") {
    return new VeracadeError(thrown.code as ErrorCode, thrown.message);
  }
  return new VeracadeError("internal", `the verifier module failed: ${messageOf(thrown)}`, { cause: thrown });
}
