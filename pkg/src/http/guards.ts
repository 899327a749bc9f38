// Who may call: origin, rate and token.
import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { timingSafeEqual } from "hono/utils/buffer";
import { HttpError } from "./errors.js";
import type { HttpOptions } from "./settings.js";

const PREFLIGHT_CACHE_SECONDS = 7200;
/** The shorter period of Cloudflare's rate limiter. */
const RATE_RETRY_SECONDS = "10";

/** Answers preflights, and refuses other sites' pages: CORS alone would hide the reply but still do the work. */
export function guardOrigin({ cors_origins = [] }: HttpOptions): MiddlewareHandler {
  const listed = new Set(cors_origins.map((origin) => origin.replace(/\/$/, "").toLowerCase()));
  const allows = (origin: string) => listed.has("*") || listed.has(origin);
  const addHeaders = cors({
    origin: (origin) => (allows(origin) ? origin : null),
    allowMethods: ["GET", "POST"],
    allowHeaders: ["authorization", "content-type"],
    exposeHeaders: ["retry-after"],
    maxAge: PREFLIGHT_CACHE_SECONDS,
  });
  return async (context, next) => {
    const origin = context.req.header("origin");
    // By host, since a proxy that ends TLS changes the scheme.
    if (origin === undefined || origin.split("://")[1] === new URL(context.req.url).host) return next();
    if (!allows(origin)) throw new HttpError("forbidden_origin", "this origin is not on the server's CORS list");
    return addHeaders(context, next);
  };
}

/** Comes before the token, so that it also limits guesses. */
export function guardRate({ rate_limit }: HttpOptions): MiddlewareHandler {
  return async (context, next) => {
    if (rate_limit && !(await rate_limit(context.req.raw))) {
      throw new HttpError("rate_limited", "too many requests", { "retry-after": RATE_RETRY_SECONDS });
    }
    return next();
  };
}

/** Closed unless the route is public or the caller has the token. */
export function guardToken({ token, public: open = false }: HttpOptions): MiddlewareHandler {
  return async (context, next) => {
    if (open === true || (Array.isArray(open) && open.includes(context.req.path))) return next();
    if (!token) {
      throw new HttpError("not_configured", "the server has no token; set VERACADE_API_TOKEN, or VERACADE_PUBLIC=true");
    }
    const given = /^bearer +(.+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    if (given && (await timingSafeEqual(token, given))) return next();
    throw new HttpError("unauthorised", "send the token as `Authorization: Bearer TOKEN`", {
      "www-authenticate": "Bearer",
    });
  };
}
