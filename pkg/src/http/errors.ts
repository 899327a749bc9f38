// Every refusal is `{error: {code, message}}`, with a status that fits the code.
import { VeracadeError } from "../error.js";

/** The status of each error code. */
export const STATUS = {
  invalid_input: 400,
  unauthorised: 401,
  forbidden_origin: 403,
  not_found: 404,
  method_not_allowed: 405,
  timeout: 408,
  limit_exceeded: 413,
  rate_limited: 429,
  aborted: 499,
  internal: 500,
  judge_not_configured: 501,
  not_configured: 503,
  model_unavailable: 503,
  busy: 503,
} as const;

export type HttpErrorCode = keyof typeof STATUS;

/** A refusal that a route or guard throws. */
export class HttpError extends Error {
  readonly code: HttpErrorCode;
  readonly headers: Record<string, string>;

  constructor(code: HttpErrorCode, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.code = code;
    this.headers = headers;
  }

  /** An unexpected error's message may quote anything, so it is not passed on. */
  static from(thrown: unknown): HttpError {
    if (thrown instanceof HttpError) return thrown;
    if (!(thrown instanceof VeracadeError)) return new HttpError("internal", "the server failed to handle the request");
    if (thrown.code === "invalid_option") return new HttpError("invalid_input", thrown.message);
    return new HttpError(
      Object.hasOwn(STATUS, thrown.code) ? (thrown.code as HttpErrorCode) : "internal",
      thrown.message,
    );
  }

  toResponse(): Response {
    const { code, message, headers } = this;
    return Response.json({ error: { code, message } }, { status: STATUS[code], headers });
  }
}
