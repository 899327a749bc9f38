// How a server is guarded.
import { VeracadeError } from "../error.js";
import { type Environment, variable } from "../judge/environment.js";
import type { LogEntry } from "./log.js";

/** The settings of the HTTP routes. With none, every route but `/health` refuses. */
export interface HttpOptions {
  /** The bearer token that callers must send. */
  token?: string | undefined;
  /** Opens every route, or those listed (such as `"/v1/judge"`), to callers with no token. */
  public?: boolean | string[] | undefined;
  /** The origins whose pages may call, or `"*"`. */
  cors_origins?: string[] | undefined;
  /** The largest request body. The default is 1 MiB. */
  max_body_bytes?: number | undefined;
  /** How long a request body may pause before it is refused. The default is 10,000. */
  upload_timeout_ms?: number | undefined;
  /** Resolves to false for a request that is over its rate. */
  rate_limit?: ((request: Request) => boolean | Promise<boolean>) | undefined;
  /** Gets one entry for each request. By default it is printed as a line of JSON. */
  log?: ((entry: LogEntry) => void) | undefined;
}

const MAX_UPLOAD_TIMEOUT_MS = 300_000;
const NAMES = ["token", "public", "cors_origins", "max_body_bytes", "upload_timeout_ms", "rate_limit", "log"];

/** A mistyped guard must not pass for one that is off, or on. */
export function validateHttpOptions(options: HttpOptions): void {
  const refuse = (name: string, fault: string) => {
    throw new VeracadeError("invalid_option", `${name}: ${fault}`);
  };
  const { public: open = false, cors_origins: origins = [], max_body_bytes: limit = 1 } = options;
  for (const name of Object.keys(options)) if (!NAMES.includes(name)) refuse(name, "unknown option");
  if (typeof open !== "boolean" && !(Array.isArray(open) && open.every((path) => path.startsWith("/")))) {
    refuse("public", "expected true, false or a list of paths");
  }
  if (!Array.isArray(origins) || !origins.every((origin) => /^(\*|[\w-]+:\/\/[^/*]+\/?)$/.test(origin))) {
    refuse("cors_origins", "expected a list of origins, such as https://app.example.com");
  }
  if (!Number.isSafeInteger(limit) || limit < 1) refuse("max_body_bytes", "expected a whole number above 0");
  const { upload_timeout_ms: pause = 1 } = options;
  if (!Number.isInteger(pause) || pause < 1 || pause > MAX_UPLOAD_TIMEOUT_MS) {
    refuse("upload_timeout_ms", `expected a whole number from 1 to ${MAX_UPLOAD_TIMEOUT_MS}`);
  }
}

/** The settings that `veracade serve` and the Worker read from their environment. */
export function httpOptionsFrom(env: Environment): HttpOptions {
  const open = variable(env, "VERACADE_PUBLIC") ?? "false";
  const limit = variable(env, "VERACADE_MAX_BODY_BYTES");
  const pause = variable(env, "VERACADE_UPLOAD_TIMEOUT_MS");
  return {
    token: variable(env, "VERACADE_API_TOKEN"),
    public: /^(true|false)$/.test(open) ? open === "true" : splitList(open),
    cors_origins: splitList(variable(env, "VERACADE_CORS_ORIGINS") ?? ""),
    max_body_bytes: limit === undefined ? undefined : Number(limit),
    upload_timeout_ms: pause === undefined ? undefined : Number(pause),
  };
}

/** Items separated by commas or spaces. */
export function splitList(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}
