// The log line of a request.
import type { Summary } from "../summary.js";
import type { HttpErrorCode } from "./errors.js";

/** One request. */
export interface LogEntry extends Summary {
  method: string;
  /** Null for an unknown path, which is the caller's text. */
  route: string | null;
  status: number;
  /** On Cloudflare this leaves out computation, during which the clock stands still. */
  ms: number;
  error?: HttpErrorCode;
}
