// The model on a pool of threads, each with its own copy. All but the first are loaded only when pairs have to wait.
import { messageOf, VeracadeError } from "../error.js";
import type { Engine, LoadWatch } from "../model/local.js";
import type { Prediction } from "../model/model.js";
import type { Encoded } from "../nli/engine.js";
import { chunksOf, type ModelFiles } from "../nli/files.js";
import type { PackKind } from "../nli/manifest.js";
import { warn } from "../warn.js";
import { type Outcome, unwrap } from "./channel.js";
import type { EngineThread } from "./engine-thread.js";
import { type Spawn, Thread, ThreadEnded } from "./thread.js";

/** What a pool is made from. */
export interface EngineSetup {
  spawn: Spawn;
  size: number;
  module: WebAssembly.Module;
  kind: PackKind;
  /** Read once for each thread. */
  files: ModelFiles;
}

/** What a thread calls while it loads. */
export interface EngineHost {
  open(name: string): Promise<void>;
  /** The part of `buffer` that now holds the open file's next bytes; empty at its end. */
  read(buffer: Uint8Array): Promise<Uint8Array>;
  loaded(done: number, total: number): void;
}

interface Copy {
  thread: Thread<EngineThread>;
  memoryBytes: number;
  isFree: boolean;
}

interface Question {
  method: string;
  args: unknown[];
  signal: AbortSignal;
  resolve(outcome: Outcome): void;
  reject(reason: unknown): void;
}

export class EnginePool implements Engine {
  readonly #setup: EngineSetup;
  readonly #copies = new Set<Copy>();
  /** The queue is kept here, where an aborted call can leave it. */
  readonly #waiting: Question[] = [];
  #mayGrow = true;
  #languages: string[] = [];

  private constructor(setup: EngineSetup) {
    this.#setup = setup;
  }

  /** Loads the first copy. Resolves with nothing if the runtime will not run a thread. */
  static async load(setup: EngineSetup, watch: Partial<LoadWatch>): Promise<EnginePool | undefined> {
    const pool = new EnginePool(setup);
    const stop = () => pool.dispose();
    watch.signal?.addEventListener("abort", stop);
    try {
      await pool.#addCopy(watch);
      return pool;
    } catch (error) {
      if (error instanceof ThreadEnded && !watch.signal?.aborted) return undefined;
      throw error;
    } finally {
      watch.signal?.removeEventListener("abort", stop);
    }
  }

  predict(premise: string, hypothesis: string, signal: AbortSignal): Promise<Prediction> {
    return this.ask("predict", [premise, hypothesis], signal) as Promise<Prediction>;
  }

  encode(text: string, signal: AbortSignal): Promise<Encoded> {
    return this.ask("encode", [text], signal) as Promise<Encoded>;
  }

  languages(): string[] {
    return this.#languages;
  }

  /** Calls a method of the first engine that is free. */
  async ask(method: string, args: unknown[], signal: AbortSignal): Promise<unknown> {
    const outcome = new Promise<Outcome>((resolve, reject) => {
      this.#waiting.push({ method, args, signal, resolve, reject });
    });
    this.#dispatch();
    return unwrap(await outcome);
  }

  memoryBytes(): number {
    return [...this.#copies].reduce((sum, copy) => sum + copy.memoryBytes, 0);
  }

  dispose(): void {
    for (const copy of this.#copies) this.#remove(copy);
    this.#dispatch();
  }

  #dispatch(): void {
    for (let question = this.#waiting[0]; question; question = this.#waiting[0]) {
      const free = [...this.#copies].find((copy) => copy.isFree);
      if (question.signal.aborted) question.reject(question.signal.reason);
      else if (this.#copies.size === 0) question.reject(stopped());
      else if (free) void this.#answer(free, question);
      else return void this.#grow();
      this.#waiting.shift();
    }
  }

  async #answer(copy: Copy, { method, args, resolve, reject }: Question): Promise<void> {
    copy.isFree = false;
    try {
      const { outcome, memoryBytes } = await copy.thread.call("askEngine", method, args);
      Object.assign(copy, { memoryBytes, isFree: true });
      resolve(outcome);
    } catch {
      copy.memoryBytes = 0;
      reject(stopped());
    }
    if (copy.memoryBytes === 0) this.#remove(copy);
    this.#dispatch();
  }

  async #grow(): Promise<void> {
    if (!this.#mayGrow || this.#copies.size >= this.#setup.size) return;
    this.#mayGrow = false;
    try {
      await this.#addCopy({});
      this.#mayGrow = true;
    } catch (error) {
      if (this.#copies.size > 0) warn(`the model could not be loaded on another thread: ${messageOf(error)}`);
    }
    this.#dispatch();
  }

  async #addCopy(watch: Partial<LoadWatch>): Promise<void> {
    const { spawn, module, kind, files } = this.#setup;
    const host = new FileHost(files, watch);
    const copy: Copy = { thread: new Thread(spawn, host), memoryBytes: 0, isFree: false };
    this.#copies.add(copy);
    try {
      const { memoryBytes, languages } = await copy.thread.call("loadEngine", module, kind);
      Object.assign(copy, { memoryBytes, isFree: true });
      this.#languages = languages;
    } catch (error) {
      this.#remove(copy);
      throw error;
    } finally {
      host.close();
    }
  }

  #remove(copy: Copy): void {
    this.#copies.delete(copy);
    copy.thread.end("it was unloaded");
  }
}

/** Feeds a pack's files to one thread, a buffer at a time. */
class FileHost implements EngineHost {
  readonly #files: ModelFiles;
  readonly #watch: Partial<LoadWatch>;
  #chunks: AsyncIterator<Uint8Array> | Iterator<Uint8Array> | undefined;
  #rest: Uint8Array = new Uint8Array();

  constructor(files: ModelFiles, watch: Partial<LoadWatch>) {
    this.#files = files;
    this.#watch = watch;
  }

  async open(name: string): Promise<void> {
    const chunks = chunksOf(await this.#files(name), this.#watch.signal);
    this.#chunks = Array.isArray(chunks) ? chunks.values() : chunks[Symbol.asyncIterator]();
  }

  async read(buffer: Uint8Array): Promise<Uint8Array> {
    while (this.#rest.length === 0) {
      const next = await this.#chunks?.next();
      if (!next || next.done) return buffer.subarray(0, 0);
      this.#rest = next.value;
    }
    const part = this.#rest.subarray(0, buffer.length);
    buffer.set(part);
    this.#rest = this.#rest.subarray(part.length);
    return buffer.subarray(0, part.length);
  }

  loaded(done: number, total: number): void {
    this.#watch.onProgress?.(done, total);
  }

  /** Lets go of a file that was not read to its end. */
  close(): void {
    Promise.resolve(this.#chunks?.return?.()).catch(() => {});
    this.#chunks = undefined;
    this.#rest = new Uint8Array();
  }
}

function stopped(): VeracadeError {
  return new VeracadeError("model_unavailable", "the model's thread stopped");
}
