// `veracade/http`: the routes that the Worker and `veracade serve` share.
import { Hono, type MiddlewareHandler } from "hono";
import { messageOf } from "../error.js";
import { summarise } from "../summary.js";
import type { Verifier } from "../verifier.js";
import { Bodies } from "./body.js";
import { HttpError } from "./errors.js";
import { guardOrigin, guardRate, guardToken } from "./guards.js";
import type { LogEntry } from "./log.js";
import { openApiDocument } from "./openapi.js";
import { ROUTES } from "./routes.js";
import { type HttpOptions, validateHttpOptions } from "./settings.js";

export type { HttpOptions, LogEntry };

/** Answers one request. It never rejects. */
export type Handler = (request: Request) => Promise<Response>;

type Scope = { Variables: { result: unknown } };

const METHODS = new Map([
  ["/health", "GET"],
  ["/openapi.json", "GET"],
  ...ROUTES.map(({ path }): [string, string] => [path, "POST"]),
]);

/** Serves a verifier over HTTP, on any runtime with `Request` and `Response`. */
export function createHandler(verifier: Verifier, options: HttpOptions = {}): Handler {
  validateHttpOptions(options);
  const bodies = new Bodies(options.max_body_bytes, options.upload_timeout_ms);
  const app = new Hono<Scope>({ strict: false });

  app.use(logRequests(options), guardOrigin(options), guardRate(options));
  app.get("/health", (context) => health(verifier, context.req.raw.signal));
  app.use(guardToken(options));
  app.get("/openapi.json", (context) => context.json(openApiDocument()));
  for (const { path, run } of ROUTES) {
    app.post(path, async (context) => {
      const request = context.req.raw;
      const result = await bodies.use(request, (body) => run(verifier, body as never, { signal: request.signal }));
      context.set("result", result);
      return Response.json(result);
    });
  }
  app.all("*", (context) => {
    const allow = METHODS.get(context.req.path);
    if (allow) throw new HttpError("method_not_allowed", `this route takes ${allow}`, { allow });
    throw new HttpError("not_found", `there is no such route; try ${[...METHODS.keys()].join(", ")}`);
  });
  app.onError((error) => HttpError.from(error).toResponse());
  return async (request) => app.fetch(request);
}

/** A server with Tier 2 turned off on purpose is working, but is not a healthy NLI service. */
async function health(verifier: Verifier, signal: AbortSignal): Promise<Response> {
  const headers = { "cache-control": "no-store" };
  if (!verifier.tiers.model) return Response.json({ status: "model_off" }, { headers });
  try {
    await verifier.loadModel({ signal });
    return Response.json({ status: "healthy" }, { headers });
  } catch (cause) {
    const error = { code: "model_unavailable", message: messageOf(cause) };
    return Response.json({ status: "unhealthy", error }, { status: 503, headers });
  }
}

function logRequests({ log = (entry) => console.log(JSON.stringify(entry)) }: HttpOptions): MiddlewareHandler<Scope> {
  return async (context, next) => {
    const started = Date.now();
    await next();
    const { method, path } = context.req;
    log({
      method,
      route: METHODS.has(path) ? path : null,
      status: context.res.status,
      ms: Date.now() - started,
      ...summarise(context.get("result")),
      ...(context.error && { error: HttpError.from(context.error).code }),
    });
  };
}
