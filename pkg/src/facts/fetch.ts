// One JSON request to a store, shared by the HTTP and Firestore sources.
import { untilAborted } from "../call.js";
import { VeracadeError } from "../error.js";
import { parseExactly } from "../exact-json.js";
import type { LookupOptions } from "./source.js";

const DEFAULT_TIMEOUT_MS = 10_000;
const NOT_FOUND = 404;

/** How to reach a store. */
export interface Connection {
  /** A bearer token, or a function that gives a fresh one for each request. */
  token?: string | (() => string | Promise<string>) | undefined;
  headers?: Record<string, string> | undefined;
  /** For each request; 10000 by default. */
  timeout_ms?: number | undefined;
}

/** The names of those options. */
export const CONNECTION_OPTIONS = ["token", "headers", "timeout_ms"];

/** The JSON at `url`, or undefined for a 404. With `body`, it is a POST. Errors never repeat the URL or a header. */
export async function fetchJson(
  url: string,
  connection: Connection,
  { signal, body, onNotFound }: LookupOptions & { body?: unknown; onNotFound?(text: string): void } = {},
): Promise<unknown> {
  const timeout = connection.timeout_ms ?? DEFAULT_TIMEOUT_MS;
  const deadline = AbortSignal.timeout(timeout);
  const stop = signal ? AbortSignal.any([signal, deadline]) : deadline;
  const headers = await untilAborted(stop, () => headersOf(connection));
  const post = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  // A redirect is not followed, as it would take the token to another address.
  const [response, text] = await fetch(url, { headers, signal: stop, redirect: "manual", ...post })
    .then(async (reply) => [reply, await reply.text()] as const)
    .catch(() => {
      if (signal?.aborted) throw new VeracadeError("aborted", "the request was aborted", { cause: signal.reason });
      throw failed(deadline.aborted ? `gave no answer within ${timeout} ms` : "could not be reached");
    });
  if (response.status === NOT_FOUND) return onNotFound?.(text);
  if (!response.ok) throw failed(`answered with status ${response.status}`);
  try {
    return parseExactly(text);
  } catch {
    throw failed("did not answer with JSON");
  }
}

/** The error for a store that did not do as asked. */
export function failed(how: string): VeracadeError {
  return new VeracadeError("source_failed", `the data source ${how}`);
}

async function headersOf({ token, headers }: Connection): Promise<Headers> {
  const bearer = typeof token === "function" ? await token() : token;
  try {
    const all = new Headers({ accept: "application/json", "content-type": "application/json" });
    for (const [name, value] of Object.entries(headers ?? {})) all.set(name, value);
    if (bearer) all.set("authorization", `Bearer ${bearer.trim()}`);
    return all;
  } catch {
    throw new VeracadeError("invalid_option", "the token or a header holds a character that HTTP does not allow");
  }
}
