// Ground truth from Firestore, through its REST API.
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import { checkOptions } from "../options.js";
import { CONNECTION_OPTIONS, type Connection, failed, fetchJson } from "./fetch.js";
import { type FactSource, type LookupOptions, notFound, pathSegment, type RecordId } from "./source.js";

const GOOGLE_URL = "https://firestore.googleapis.com";
const DEFAULT_PAGE_SIZE = 300;
/** Stops a look-up that would never end. */
const MAX_SNAPSHOTS = 100_000;
const OPTIONS = ["database", "collection", "snapshots_collection", "snapshots_field", "page_size", "url"];

/** Where a Firestore project keeps its records. */
export interface FirestoreSourceOptions extends Connection {
  project: string;
  /** `(default)` by default. */
  database?: string | undefined;
  /** `games` by default. */
  collection?: string | undefined;
  /** `line_snapshots` by default; null for none. */
  snapshots_collection?: string | null | undefined;
  /** The field of a snapshot that holds its record's id; `gameId` by default. */
  snapshots_field?: string | undefined;
  /** Snapshots fetched with each request; 300 by default. */
  page_size?: number | undefined;
  /** Another server, such as the emulator's `http://127.0.0.1:8080`. */
  url?: string | undefined;
}

interface Document {
  name: string;
  fields?: unknown;
}

/** A source that reads a document by its id, and every snapshot that refers to it. */
export function firestoreSource(options: FirestoreSourceOptions): FactSource {
  checkOptions("firestoreSource", options, [...CONNECTION_OPTIONS, ...OPTIONS], ["project"]);
  const { project, database = "(default)", collection = "games", url = GOOGLE_URL, page_size } = options;
  if (page_size !== undefined && !(Number.isInteger(page_size) && page_size > 0)) {
    throw new VeracadeError("invalid_option", "firestoreSource: `page_size` must be a whole number above 0");
  }
  const base = `${url.replace(/\/$/, "")}/v1/projects/${pathSegment(project)}/databases/${pathSegment(database)}/documents`;
  return async (id, lookup) => {
    if (String(id).includes("/")) throw new VeracadeError("invalid_input", "id: a document's id cannot hold a slash");
    const path = [...collection.split("/"), id].map(pathSegment).join("/");
    const document = await fetchJson(`${base}/${path}`, options, { ...lookup, onNotFound: refuseMissingDatabase });
    if (document === undefined) throw notFound(id);
    if (!isDocument(document)) throw failed("did not answer with a Firestore document");
    return { record: decodeFields(document.fields), snapshots: await readSnapshots(base, id, options, lookup) };
  };
}

/** Firestore answers 404 for a database that is not there, as it does for a document. */
function refuseMissingDatabase(reply: string): void {
  if (/database \S+ does not exist/i.test(reply)) throw failed("has no such database; check `project` and `database`");
}

/** Pages by document name, which needs no composite index. The verifier puts snapshots in order of time. */
async function readSnapshots(base: string, id: RecordId, options: FirestoreSourceOptions, lookup?: LookupOptions) {
  const {
    snapshots_collection = "line_snapshots",
    snapshots_field = "gameId",
    page_size = DEFAULT_PAGE_SIZE,
  } = options;
  if (snapshots_collection === null) return undefined;
  const value = typeof id === "number" ? { integerValue: String(id) } : { stringValue: id };
  const query = {
    from: [{ collectionId: snapshots_collection }],
    where: { fieldFilter: { field: { fieldPath: snapshots_field }, op: "EQUAL", value } },
    orderBy: [{ field: { fieldPath: "__name__" } }],
    limit: page_size,
  };
  const documents: Document[] = [];
  while (documents.length <= MAX_SNAPSHOTS) {
    const last = documents.at(-1);
    const startAt = last && { values: [{ referenceValue: last.name }], before: false };
    const body = { structuredQuery: { ...query, startAt } };
    const page = documentsOf(await fetchJson(`${base}:runQuery`, options, { ...lookup, body }));
    documents.push(...page);
    if (page.length < page_size) return documents.map((document) => decodeFields(document.fields));
  }
  throw new VeracadeError("limit_exceeded", `the record has more than ${MAX_SNAPSHOTS} snapshots`);
}

/** A query that fails part-way still has status 200, with the error as its last entry. */
function documentsOf(reply: unknown): Document[] {
  if (!Array.isArray(reply) || reply.some((entry) => !isRecord(entry) || entry.error)) {
    throw failed("did not complete the query for snapshots");
  }
  return reply.map((entry) => entry.document).filter(isDocument);
}

function isDocument(value: unknown): value is Document {
  return isRecord(value) && typeof value.name === "string";
}

function decodeFields(fields: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(isRecord(fields) ? fields : {}).map(([key, typed]) => [key, decode(typed)]));
}

/** A typed value as plain JSON. */
function decode(typed: unknown): unknown {
  const [type, value] = Object.entries(isRecord(typed) ? typed : {})[0] ?? [];
  const inner = isRecord(value) ? value : {};
  switch (type) {
    case "integerValue":
      return Number.isSafeInteger(Number(value)) ? Number(value) : value;
    case "doubleValue":
      return Number.isFinite(Number(value)) ? Number(value) : null;
    case "arrayValue":
      return Array.isArray(inner.values) ? inner.values.map(decode) : [];
    case "mapValue":
      return decodeFields(inner.fields);
    case "nullValue":
      return null;
    default:
      return value;
  }
}
