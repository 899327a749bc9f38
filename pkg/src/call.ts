// One call of a verifier's method: its cancellation and its progress.
import { VeracadeError } from "./error.js";

/** How far a call has got. */
export interface Progress {
  /** `load` counts the bytes of the model; `check` counts the items of one tier. */
  stage: "load" | "check";
  /** The tier at work. */
  tier: 1 | 2 | 3;
  done: number;
  total: number;
}

/** The second argument of every method. */
export interface CallOptions {
  /** Rejects the call with the code `aborted`. */
  signal?: AbortSignal | undefined;
  /** Called as the model loads and as each tier works. If it throws, the call rejects with that error. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** A call in flight. It can be stopped by its caller, by its listener's error or by its verifier. */
export class Call {
  readonly #controller = new AbortController();
  readonly #options: CallOptions;

  constructor(options: CallOptions) {
    this.#options = options;
  }

  /** Fires when the call is stopped; its reason is what the call rejects with. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  stop(reason: unknown): void {
    this.#controller.abort(reason);
  }

  /** Never throws, as an exception must not unwind through wasm. */
  report(progress: Progress): void {
    try {
      if (!this.signal.aborted) this.#options.onProgress?.(progress);
    } catch (error) {
      this.stop(error);
    }
  }

  /** Does the work, and rejects as soon as the call is stopped. */
  async perform<T>(work: () => Promise<T>): Promise<T> {
    const { signal } = this.#options;
    const abort = () => this.stop(new VeracadeError("aborted", "the request was aborted", { cause: signal?.reason }));
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    try {
      return await untilAborted(this.signal, work);
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** Settles as the work does, or rejects with the signal's reason if that comes first. */
export function untilAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
