// One verifier's own instance of the verifier module.
import type { Call, Progress } from "./call.js";
import { type ErrorCode, messageOf, VeracadeError } from "./error.js";
import { instantiate } from "./generated/bindings.js";
import { isRecord, maskLoneSurrogates, toJson } from "./json.js";
import { callJudge, type JudgeFunction } from "./judge/option.js";
import type { Abilities, Runner, Services, Task } from "./services.js";

/** `Call` in src/wasm/call.rs. A service rejects with a string. */
interface CoreCall extends Abilities, Services {
  signal: AbortSignal;
  progress(tier: Progress["tier"], done: number, total: number): void;
}

/** `Caller` in src/wasm/transport.rs. */
interface JudgeCaller {
  signal: AbortSignal;
  judge(argument: string, signal: AbortSignal): Promise<string>;
}

/** `Core` in src/wasm/mod.rs. */
interface WasmCore {
  run(job: string, request: string, call: CoreCall): Promise<string>;
  rule(questions: string, maxCalls: number, caller: JudgeCaller): Promise<string>;
  lacks_languages(job: string): boolean;
  install_languages(archive: Uint8Array): boolean;
}

/** How one runtime loads the verifier's own files. */
export interface CoreFiles {
  verifierModule(): Promise<WebAssembly.Module>;
  /** languages.bin: the tables for translations, and for locales other than English. */
  languageFiles(): Promise<Uint8Array>;
}

interface Bindings {
  Core: new (options: string) => WasmCore;
  memory: WebAssembly.Memory;
}

interface Instance {
  core: WasmCore;
  memory: WebAssembly.Memory;
  /** A call is entered once for its job, and again while it asks the judge. */
  calls: Set<{ call: Call }>;
}

/** Runs jobs in wasm. If the module ever traps, the calls in it fail and the next call gets a new instance. */
export class Core implements Runner {
  readonly files: CoreFiles;
  /** As JSON text. */
  readonly options: string;
  #instance: Instance | undefined;

  private constructor(files: CoreFiles, options: object) {
    this.files = files;
    this.options = maskLoneSurrogates(toJson(options, "invalid_option")).masked;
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

  run({ job, request, abilities }: Task, services: Services, call: Call): Promise<string> {
    return this.#enter(call, async (core) => {
      if (core.lacks_languages(job)) await this.#installLanguages(core);
      return core.run(job, request, coreCall(call, abilities, services));
    });
  }

  /** Puts a job's questions to the judge. One instance does so for all threads, and so has one cache and one queue. */
  rule(questions: string, maxCalls: number, call: Call, judgeFunction: JudgeFunction | undefined): Promise<string> {
    const judge = (argument: string, signal: AbortSignal) => callJudge(judgeFunction, argument, signal);
    return this.#enter(call, (core) => core.rule(questions, maxCalls, { signal: call.signal, judge }));
  }

  /** Lets go of the instance, and so of its memory. */
  dispose(): void {
    this.#instance = undefined;
  }

  async #enter(call: Call, work: (core: WasmCore) => Promise<string>): Promise<string> {
    const { core, calls } = this.#instance ?? (await this.#start());
    const entry = { call };
    calls.add(entry);
    try {
      return await work(core);
    } catch (thrown) {
      throw fromWasm(thrown);
    } finally {
      calls.delete(entry);
    }
  }

  async #installLanguages(core: WasmCore): Promise<void> {
    const archive = await this.files.languageFiles().catch((cause) => cannotLoad("languages.bin", cause));
    if (!core.install_languages(archive)) cannotLoad("languages.bin", "it is damaged");
  }

  async #start(): Promise<Instance> {
    const module = await this.files.verifierModule().catch((cause) => cannotLoad("verifier.wasm", cause));
    const calls = new Set<{ call: Call }>();
    let trapped = false;
    const guarded = (task: () => void) => () => {
      try {
        if (!trapped) task();
      } catch (trap) {
        trapped = true;
        if (this.#instance?.calls === calls) this.#instance = undefined;
        for (const { call } of calls) call.stop(fromWasm(trap));
      }
    };
    try {
      const bindings = (await instantiate(module, (task) => queueMicrotask(guarded(task)))) as Bindings;
      this.#instance ??= { core: new bindings.Core(this.options), memory: bindings.memory, calls };
      return this.#instance;
    } catch (thrown) {
      throw fromWasm(thrown);
    }
  }
}

function coreCall(call: Call, abilities: Abilities, services: Services): CoreCall {
  const rejectingWithText = Object.entries(services).map(([name, service]) => [
    name,
    (...args: unknown[]) => service(...args).catch((error: unknown) => Promise.reject(messageOf(error))),
  ]);
  return {
    ...abilities,
    ...(Object.fromEntries(rejectingWithText) as Services),
    signal: call.signal,
    progress: (tier, done, total) => call.report({ stage: "check", tier, done, total }),
  };
}

function cannotLoad(file: string, cause: unknown): never {
  throw new VeracadeError("internal", `cannot load ${file}: ${messageOf(cause)}`, { cause });
}

/** Rust refuses with a plain `{code, message}`. Anything else is a fault of ours. */
function fromWasm(thrown: unknown): VeracadeError {
  if (thrown instanceof VeracadeError) return thrown;
  if (isRecord(thrown) && !(thrown instanceof Error) && typeof thrown.message === "string") {
    return new VeracadeError(thrown.code as ErrorCode, thrown.message);
  }
  return new VeracadeError("internal", `the verifier module failed: ${messageOf(thrown)}`, { cause: thrown });
}
