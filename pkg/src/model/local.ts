// Tier 2 in this process, loaded on first need.
//
// On Cloudflare Workers a request must not await another request's promise, and a request that is cancelled takes its
// unfinished work with it. So one call starts the load, the others watch it on timers of their own, and whoever sees
// it stall starts it again.
import type { Call } from "../call.js";
import type { Encoded } from "../nli/engine.js";
import type { Model, Prediction, PredictRequest } from "./model.js";

const POLL_MS = 25;
/** For this long after a load fails, calls get its error and do not try again. */
const RETRY_AFTER_MS = 3000;
const DEFAULT_STALL_MS = 60_000;
const MAX_STALLS = 2;

/** A loaded model. */
export interface Engine {
  predict(premise: string, hypothesis: string, signal: AbortSignal): Prediction | Promise<Prediction>;
  encode(text: string, signal: AbortSignal): Encoded | Promise<Encoded>;
  languages(): string[];
  /** Zero once it has stopped for good. */
  memoryBytes(): number;
  dispose(): void;
}

/** How a load is watched and stopped. */
export interface LoadWatch {
  signal: AbortSignal;
  onProgress(loadedBytes: number, totalBytes: number): void;
}

/** One try at loading. It holds only plain data, which any request may read. */
interface Attempt {
  done: number;
  total: number;
  failure?: { cause: unknown; at: number };
}

export class LocalModel implements Model {
  readonly isLocal = true;
  readonly #start: (watch: LoadWatch) => Promise<Engine>;
  readonly #stallMs: number;
  #engine: Engine | undefined;
  #attempt: Attempt | undefined;

  /** A load that reads nothing for `stallMs` is started again. */
  constructor(start: (watch: LoadWatch) => Promise<Engine>, stallMs = DEFAULT_STALL_MS) {
    this.#start = start;
    this.#stallMs = stallMs;
  }

  get memoryBytes(): number {
    return this.#engine?.memoryBytes() ?? 0;
  }

  async load(call: Call): Promise<void> {
    await this.#loaded(call);
  }

  async predict({ premise, hypothesis }: PredictRequest, call: Call): Promise<Prediction> {
    return (await this.#ready(call)).predict(premise, hypothesis, call.signal);
  }

  async encode(text: string, call: Call): Promise<Encoded> {
    return (await this.#ready(call)).encode(text, call.signal);
  }

  async languages(call: Call): Promise<string[]> {
    return (await this.#loaded(call)).languages();
  }

  dispose(): void {
    this.#engine?.dispose();
    this.#engine = undefined;
    this.#attempt = undefined;
  }

  async #ready(call: Call): Promise<Engine> {
    const engine = await this.#loaded(call);
    await letEventsRun();
    call.signal.throwIfAborted();
    return engine;
  }

  async #loaded(call: Call): Promise<Engine> {
    call.signal.throwIfAborted();
    const failure = this.#attempt?.failure;
    if (this.#engine?.memoryBytes() === 0 || (failure && Date.now() - failure.at >= RETRY_AFTER_MS)) this.dispose();

    let ownLoad: Promise<void> | undefined;
    // Polls are counted, not timed, so that a busy thread or a sleeping tab is not taken for a stall.
    let quietPolls = 0;
    let stalls = 0;
    let seen = 0;
    while (!this.#engine) {
      if (!this.#attempt) {
        this.#attempt = { done: 0, total: 0 };
        ownLoad = this.#load(this.#attempt).finally(() => {
          ownLoad = undefined;
        });
      }
      const attempt = this.#attempt;
      if (attempt.failure) throw attempt.failure.cause;
      await Promise.race([new Promise((resolve) => setTimeout(resolve, POLL_MS)), ...(ownLoad ? [ownLoad] : [])]);
      const moved = attempt.done !== seen;
      seen = attempt.done;
      if (moved && attempt.total > 0) call.report({ stage: "load", tier: 2, done: attempt.done, total: attempt.total });
      call.signal.throwIfAborted();

      quietPolls = moved || attempt !== this.#attempt ? 0 : quietPolls + 1;
      if (quietPolls * POLL_MS >= this.#stallMs && !this.#engine) {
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
    try {
      const onProgress = (done: number, total: number) => Object.assign(attempt, { done, total });
      const engine = await this.#start({ signal: controller.signal, onProgress });
      if (abandoned()) engine.dispose();
      else this.#engine = engine;
    } catch (cause) {
      attempt.failure = { cause, at: Date.now() };
    } finally {
      clearInterval(watch);
    }
  }
}

/** Predictions follow one another as microtasks. Without a pause no timer, abort or other request would be heard. */
function letEventsRun(): Promise<unknown> {
  return new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
}
