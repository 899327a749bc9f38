// The options of a verifier that say how it runs, which JavaScript alone reads.
import { VeracadeError } from "./error.js";
import type { Trace } from "./trace.js";

export const MAX_THREADS = 256;

/** How a verifier runs. None of these changes a result. */
export interface RunOptions {
  /**
   * The most threads that run the model, each with its own copy, and in Node the most that run Tier 1. The default
   * is 1. With 0, and always in a Cloudflare Worker, everything runs on the calling thread.
   */
  threads?: number | undefined;
  /** Whether a check that needs the model and cannot use it rejects with `model_unavailable`. By default it warns. */
  require_model?: boolean | undefined;
  /** Gets each tier's time and counts as a call ends. */
  onTrace?: ((trace: Trace) => void) | undefined;
}

/** Checks those options, and gives them apart from the rest. */
export function takeRunOptions<All extends RunOptions>(options: All) {
  const { threads = 1, require_model = false, onTrace, ...rest } = options;
  const refuse = (fault: string) => new VeracadeError("invalid_option", fault);
  if (!Number.isInteger(threads) || threads < 0 || threads > MAX_THREADS) {
    throw refuse(`threads: expected a whole number from 0 to ${MAX_THREADS}`);
  }
  if (typeof require_model !== "boolean") throw refuse("require_model: expected true or false");
  if (onTrace !== undefined && typeof onTrace !== "function") throw refuse("onTrace: expected a function");
  return { threads, require_model, onTrace, rest };
}
