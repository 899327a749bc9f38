// `veracade/worker`: the HTTP routes as a Cloudflare Worker, configured by its `env`.
import { createVerifier } from "../entries/workerd.js";
import { messageOf, VeracadeError } from "../error.js";
import { HttpError } from "../http/errors.js";
import { createHandler, type Handler } from "../http/index.js";
import { httpOptionsFrom } from "../http/settings.js";
import { isRecord } from "../json.js";
import { type Environment, resolveJudge } from "../judge/environment.js";
import type { ModelSource } from "../model/source.js";
import type { VerifierOptions } from "../verifier.js";

/** About half of the 30 s of CPU that a paid request gets. Tokens, because a deployed clock ignores computation. */
const MAX_NLI_TOKENS = 12_000;
/** Some seconds of Tier 1 on the costliest layouts, and ample for prose of the largest size. */
const MAX_WORK = 3_000_000;
/** What fits in an isolate's 128 MB beside the model, several at a time. */
const MAX_BODY_BYTES = 512 << 10;

interface RateLimiter {
  limit(options: { key: string }): Promise<{ success: boolean }>;
}

/** What a Worker's module exports by default. */
export interface VeracadeWorker {
  fetch(request: Request, env: object, context: { waitUntil(work: Promise<unknown>): void }): Promise<Response>;
}

/** `options` override those in `VERACADE_OPTIONS`. As a function, they can use bindings. It runs on first request. */
export function createWorker<Env extends object = Environment>(
  options: VerifierOptions | ((env: Env) => VerifierOptions) = {},
): VeracadeWorker {
  // The value is kept, never its promise: a request that awaits another's promise may be cancelled with it.
  let handler: Handler | undefined;

  async function respond(request: Request, env: object): Promise<Response> {
    try {
      if (!handler) {
        const started = await start(env as Environment, typeof options === "function" ? options(env as Env) : options);
        handler ??= started;
      }
    } catch (error) {
      return misconfigured(request, error);
    }
    return handler(request);
  }

  return {
    fetch(request, env, context) {
      const response = respond(request, env);
      // If the client leaves, the call still unwinds, and so frees its memory and its turn with the judge.
      context.waitUntil(response);
      return response;
    },
  };
}

async function start(env: Environment, overrides: VerifierOptions): Promise<Handler> {
  const configured = configuredOptions(env.VERACADE_OPTIONS);
  const model = env.VERACADE_MODEL as ModelSource | undefined;
  const verifier = await createVerifier({
    max_work: MAX_WORK,
    max_nli_tokens: MAX_NLI_TOKENS,
    ...(model && { nli: { model } }),
    ...configured,
    judge: resolveJudge(configured.judge, env) as VerifierOptions["judge"],
    ...overrides,
  });
  const http = httpOptionsFrom(env);
  const limiter = env.VERACADE_RATE_LIMIT as RateLimiter | undefined;
  const caller = (request: Request) => ({ key: request.headers.get("cf-connecting-ip") ?? "" });
  return createHandler(verifier, {
    ...http,
    max_body_bytes: http.max_body_bytes ?? MAX_BODY_BYTES,
    rate_limit: limiter && (async (request) => (await limiter.limit(caller(request))).success),
  });
}

/** A variable of wrangler.jsonc arrives as an object, and a secret as text. */
function configuredOptions(value: unknown = {}): Record<string, unknown> {
  try {
    const options = typeof value === "string" ? JSON.parse(value) : value;
    if (isRecord(options)) return options;
  } catch {
    // Refused below, as the parser's message would quote the secret.
  }
  throw new VeracadeError("invalid_option", "VERACADE_OPTIONS: expected a JSON object");
}

/** Nobody is authenticated yet, so the cause goes to the log alone. */
function misconfigured(request: Request, cause: unknown): Response {
  const error = new HttpError("not_configured", "the Worker's settings are invalid; its log has the cause");
  console.error(JSON.stringify({ method: request.method, status: 503, error: error.code, cause: messageOf(cause) }));
  if (new URL(request.url).pathname !== "/health") return error.toResponse();
  return Response.json({ status: "unhealthy", error: { code: error.code, message: error.message } }, { status: 503 });
}
