// Tier 2 in this process, loaded on first need.
//
// On Cloudflare Workers a request must not await another request's promise, and a request that is cancelled takes its
// unfinished work with it. So one call starts the load, the others watch it on timers of their own, and whoever sees
// it stall starts it again.
import type { Call } from "../call.js";
import { type ModelFiles, readAll } from "./files.js";
import type { Model, Prediction, PredictRequest } from "./model.js";

const POLL_MS = 25;
/** For this long after a load fails, calls get its error and do not try again. */
const RETRY_AFTER_MS = 3000;
const MAX_STALLS = 2;
const MANIFEST = "manifest.json";

/** A loaded model. */
export interface Engine {
  predict(premise: string, hypothesis: string, signal: AbortSignal): Prediction | Promise<Prediction>;
  readonly memoryBytes: number;
  /** Set once it can predict no more. */
  readonly broken?: boolean;
  dispose?(): void;
}

/** What differs between runtimes. */
export interface Loader {
  files: ModelFiles;
  startEngine(read: (name: string) => Promise<AsyncIterable<Uint8Array>>): Promise<Engine>;
  /** A load that reads nothing for this long is started again. */
  stallMs: number;
}

/** One try at loading. It holds only plain data, which any request may read. */
interface Attempt {
  done: number;
  total: number;
  failure?: { cause: unknown; at: number };
}

export class LocalModel implements Model {
  readonly #loader: Loader;
  #engine: Engine | undefined;
  #attempt: Attempt | undefined;

  constructor(loader: Loader) {
    this.#loader = loader;
  }

  get memoryBytes(): number {
    return this.#engine?.memoryBytes ?? 0;
  }

  async load(call: Call): Promise<void> {
    await this.#loaded(call);
  }

  async predict({ premise, hypothesis }: PredictRequest, call: Call): Promise<Prediction> {
    const engine = await this.#loaded(call);
    await letEventsRun();
    call.signal.throwIfAborted();
    return engine.predict(premise, hypothesis, call.signal);
  }

  dispose(): void {
    this.#engine?.dispose?.();
    this.#engine = undefined;
    this.#attempt = undefined;
  }

  async #loaded(call: Call): Promise<Engine> {
    call.signal.throwIfAborted();
    const failure = this.#attempt?.failure;
    if (this.#engine?.broken || (failure && Date.now() - failure.at >= RETRY_AFTER_MS)) this.dispose();

    let ownLoad: Promise<void> | undefined;
    // Polls are counted, not timed, so that a busy thread or a sleeping tab is not taken for a stall.
    let quietPolls = 0;
    let stalls = 0;
    while (!this.#engine) {
      if (!this.#attempt) {
        this.#attempt = { done: 0, total: 0 };
        ownLoad = this.#load(this.#attempt).finally(() => {
          ownLoad = undefined;
        });
      }
      const attempt = this.#attempt;
      if (attempt.failure) throw attempt.failure.cause;
      const before = attempt.done;
      await Promise.race([new Promise((resolve) => setTimeout(resolve, POLL_MS)), ...(ownLoad ? [ownLoad] : [])]);
      const moved = attempt.done > before;
      if (moved) call.report({ stage: "load", tier: 2, done: attempt.done, total: attempt.total });
      call.signal.throwIfAborted();

      quietPolls = moved || attempt !== this.#attempt ? 0 : quietPolls + 1;
      if (quietPolls * POLL_MS >= this.#loader.stallMs && !this.#engine) {
        this.#attempt = undefined;
        quietPolls = 0;
        if (++stalls === MAX_STALLS) throw new Error("reading its files stalled");
      }
    }
    return this.#engine;
  }

  /** Goes on if the call that started it is aborted, as the next call will want the model too. */
  async #load(attempt: Attempt): Promise<void> {
    const controller = new AbortController();
    const abandoned = () => this.#attempt !== attempt;
    // Only the request that began a read may cancel it, so it watches for being replaced.
    const watch = setInterval(() => abandoned() && controller.abort(), POLL_MS);
    const { files, startEngine } = this.#loader;
    try {
      const manifest = await readAll(files(MANIFEST, controller.signal));
      attempt.total = totalBytes(manifest);
      const read = async function* (name: string) {
        if (name === MANIFEST) return yield manifest;
        for await (const chunk of files(name, controller.signal)) {
          if (abandoned()) throw new Error("the load was abandoned");
          attempt.done += chunk.length;
          yield chunk;
        }
      };
      const engine = await startEngine(async (name) => read(name));
      if (abandoned()) engine.dispose?.();
      else this.#engine = engine;
    } catch (cause) {
      attempt.failure = { cause, at: Date.now() };
    } finally {
      clearInterval(watch);
    }
  }
}

/** For progress only. The engine is what refuses a bad manifest. */
function totalBytes(manifest: Uint8Array): number {
  try {
    const { files } = JSON.parse(new TextDecoder().decode(manifest)) as { files: { bytes: number }[] };
    return files.reduce((sum, { bytes }) => sum + bytes, 0);
  } catch {
    return 0;
  }
}

/** Predictions follow one another as microtasks. Without a pause no timer, abort or other request would be heard. */
function letEventsRun(): Promise<unknown> {
  return new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
}
