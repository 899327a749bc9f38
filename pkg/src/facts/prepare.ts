// Turns what verifyFacts is given into the plain request that the verifier module takes.
import { VeracadeError } from "../error.js";
import type { FactsRequest } from "../generated/types.js";
import { toJson } from "../json.js";
import { type FactSource, type LookupOptions, lookUp, notFound, type RecordId } from "./source.js";
import { localise, readZone, type Zone } from "./zone.js";

/** A request whose record may come from a function or a source. */
export interface FactsInput extends Omit<FactsRequest, "record" | "snapshots"> {
  /** The ground truth, or a function that gives it. */
  record?: object | ((options: LookupOptions) => unknown);
  /** Earlier states of a game's lines, or a function that gives them. */
  snapshots?: unknown[] | ((options: LookupOptions) => unknown[] | Promise<unknown[]>) | null;
  /** Looks up the record and its snapshots by `id`, in place of `record`. */
  source?: FactSource;
  id?: RecordId;
}

/** Fetches the record and puts its times in the request's zone, or else the verifier's. */
export async function prepareFacts(input: FactsInput, ownZone: Zone | undefined, signal: AbortSignal) {
  const { source, id, ...request } = input;
  const zone = request.time_zone == null ? ownZone : readZone(request.time_zone, "invalid_input");
  const found = typeof source === "function" ? await fromSource(source, input, signal) : undefined;
  const record = found?.record ?? (await resolve("record", request.record, signal));
  if (record == null && typeof request.record === "function") throw notFound();
  const snapshots = (await resolve("snapshots", request.snapshots, signal)) ?? found?.snapshots;
  return {
    ...request,
    record: zone ? localise(toJson(record, "invalid_input"), zone) : record,
    snapshots,
  } as FactsRequest;
}

async function fromSource(source: FactSource, { id, record }: FactsInput, signal: AbortSignal) {
  if (record !== undefined) throw new VeracadeError("invalid_input", "record: give either a record or a source");
  if (typeof id !== "string" && typeof id !== "number") {
    throw new VeracadeError("invalid_input", "id: a source needs the record's id, as a string or a number");
  }
  const found = await lookUp("source", () => source(id, { signal }));
  if (found?.record == null) throw notFound(id);
  return found;
}

function resolve(field: string, given: unknown, signal: AbortSignal): Promise<unknown> {
  return lookUp(field, () => (typeof given === "function" ? given({ signal }) : given));
}
