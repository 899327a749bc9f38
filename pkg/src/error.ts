/** What kind of thing went wrong. The names are stable. */
export type ErrorCode =
  /** A request field is missing, mistyped or unreadable. */
  | "invalid_input"
  /** An option is unknown or out of range. */
  | "invalid_option"
  /** The request is past a documented limit. */
  | "limit_exceeded"
  /** The caller's signal fired. */
  | "aborted"
  /** The verifier has been disposed of. */
  | "disposed"
  /** `predict`, `loadModel` or a call under `require_model` needs the model, and it is off or cannot be loaded. */
  | "model_unavailable"
  /** A data source has no record with that id. */
  | "record_not_found"
  /** A data source could not be read. */
  | "source_failed"
  /** A fault in Veracade or its installation, not in the request. */
  | "internal";

/** The one error that Veracade throws. Its message names the field or cause. */
export class VeracadeError extends Error {
  override readonly name = "VeracadeError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  /** The form it takes in JSON Lines output and HTTP replies. */
  toJSON(): { code: ErrorCode; message: string } {
    return { code: this.code, message: this.message };
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
