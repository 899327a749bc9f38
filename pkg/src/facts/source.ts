// Where ground truth comes from. A source is a function, so that a JSON request can never name one.
import { messageOf, VeracadeError } from "../error.js";

/** What identifies a record in its store. */
export type RecordId = string | number;

/** A record, with the earlier states of its lines if the store keeps them. */
export interface GroundTruth {
  /** Null or undefined if there is none, which is an error. */
  record: unknown;
  snapshots?: unknown[] | undefined;
}

/** What a look-up is given besides its id. */
export interface LookupOptions {
  signal?: AbortSignal | undefined;
}

/** Looks a record up by its id. */
export type FactSource = (id: RecordId, options?: LookupOptions) => Promise<GroundTruth>;

/** Runs a look-up. Whatever it throws becomes `source_failed`, unless it has a code of its own. */
export async function lookUp<T>(what: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof VeracadeError) throw cause;
    throw new VeracadeError("source_failed", `${what}: the look-up failed: ${messageOf(cause)}`, { cause });
  }
}

/** The error for a record that its store does not have. */
export function notFound(id?: RecordId): VeracadeError {
  return new VeracadeError("record_not_found", `there is no record${id === undefined ? "" : ` ${JSON.stringify(id)}`}`);
}

/** An id as one segment of a URL's path. */
export function pathSegment(id: RecordId): string {
  // A URL resolves these even when they are escaped.
  if (/^\.{0,2}$/.test(String(id)))
    throw new VeracadeError("invalid_input", `id: ${JSON.stringify(id)} names no record`);
  return encodeURIComponent(id);
}
