// A model that was expected and cannot be used is never silent.
import type { Call } from "../call.js";
import { messageOf, VeracadeError } from "../error.js";
import { warn } from "../warn.js";

/** The error of a call that cannot do without the model. */
export function modelUnavailable(cause: unknown, part = "model"): VeracadeError {
  if (cause instanceof VeracadeError) return cause;
  return new VeracadeError("model_unavailable", `the ${part} is unavailable: ${messageOf(cause)}`, { cause });
}

/** Warns once that a verifier's checks go on without their model, or fails each of them if it is required. */
export class ModelAlarm {
  readonly #isRequired: boolean;
  readonly #part: string;
  #hasWarned = false;

  constructor(isRequired: boolean, part = "model") {
    this.#part = part;
    this.#isRequired = isRequired;
  }

  /** Settles as the model's work does. */
  async watch<T>(call: Call, work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (cause) {
      const error = modelUnavailable(cause, this.#part);
      // A pair that is too long is no fault of the model's.
      if (!call.signal.aborted && error.code !== "limit_exceeded") this.#sound(call, error);
      throw cause;
    }
  }

  #sound(call: Call, error: VeracadeError): void {
    if (this.#isRequired) {
      call.stop(error);
    } else if (!this.#hasWarned) {
      this.#hasWarned = true;
      warn(`${error.message}. Checks go on without the ${this.#part}; set require_model to make this an error`);
    }
  }
}
