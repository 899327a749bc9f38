// The files of a question-answering pipeline: one folder for each query, and a config.yaml that all its steps share.
import { existsSync, statSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { messageOf, VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import type { RequestOf, VerifierOptions } from "../verifier.js";
import { readConfigData, readData } from "./input.js";
import { serialise } from "./output.js";

/** What a shared config may set. Its other keys belong to the pipeline's other steps. */
const SETTINGS = [
  "require_citations",
  "max_ungrounded_claims",
  "skip_phrases",
  "medium_threshold",
  "high_threshold",
  "max_passage_age_days",
  "doubt_width",
  "max_judge_calls",
  "locale",
];
/** From the query's folder, `output/` and the folder above that, nearest first. */
const CONFIG_PLACES = [".", "..", "../.."];
const RESULT_FILE = "verification.yaml";

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The request that a query's folder holds. The verifier checks the types of its fields. */
export async function readQuery(folder: string): Promise<{ query_id: string; request: RequestOf<"answer"> }> {
  const analysis = await readData(yamlPath(folder, "query-analysis"));
  const request = {
    question: findField(analysis, ["question", "original_question", "original_query", "query"], isText),
    as_of: findField(analysis, ["as_of", "asked_at"], isText),
    passages: await readField(folder, "retrieval", ["passages", "results", "retrieved_passages"], Array.isArray),
    answer: await readField(folder, "synthesis", ["answer", "synthesised_answer", "text"], isText),
  };
  const query_id = findField(analysis, ["query_id"], isText) ?? basename(resolve(folder));
  return { query_id, request };
}

/** The verification settings of the nearest config.yaml, at its top level or in a section. */
export async function readSettings(folder: string): Promise<VerifierOptions> {
  const path = CONFIG_PLACES.map((place) => yamlPath(join(folder, place), "config")).find(existsSync);
  const config = path === undefined ? undefined : await readConfigData(path);
  const settings = SETTINGS.map((name) => [name, findField(config, [name], isSet)]);
  return Object.fromEntries(settings.filter(([, value]) => value !== undefined));
}

/** Removes an earlier run's verification.yaml, which must not pass for that of a run that fails. */
export async function clearVerification(folder: string): Promise<void> {
  const path = join(folder, RESULT_FILE);
  await rm(path, { force: true }).catch((error) => Promise.reject(cannotWrite(path, error)));
}

/** Writes verification.yaml whole or not at all, since the pipeline's next step may be watching for it. */
export async function writeVerification(folder: string, result: unknown): Promise<void> {
  const path = join(folder, RESULT_FILE);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, `${(await serialise(result, "yaml")).trimEnd()}\n`);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw cannotWrite(path, error);
  }
}

function cannotWrite(path: string, cause: unknown): VeracadeError {
  return new VeracadeError("invalid_input", `cannot write ${path}: ${messageOf(cause)}`);
}

function yamlPath(folder: string, name: string): string {
  const short = join(folder, `${name}.yml`);
  return existsSync(short) ? short : join(folder, `${name}.yaml`);
}

/** A file may also be nothing but the field. */
async function readField<T>(folder: string, file: string, names: string[], fits: Guard<T>): Promise<T> {
  const path = yamlPath(folder, file);
  const data = await readData(path);
  const found = fits(data) ? data : findField(data, names, fits);
  if (found === undefined) throw new VeracadeError("invalid_input", `${path}: it has no "${names[0]}"`);
  return found;
}

type Guard<T> = (value: unknown) => value is T;

/** The first of `names` at the top level, or else one section down. */
function findField<T>(data: unknown, names: string[], fits: Guard<T>): T | undefined {
  if (!isRecord(data)) return undefined;
  const sections = [data, data.verification, ...Object.values(data)].filter(isRecord);
  return sections.flatMap((section) => names.map((name) => section[name])).find(fits);
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isSet(value: unknown): value is NonNullable<unknown> {
  return value !== undefined && value !== null;
}
