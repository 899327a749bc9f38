// Reads the file that --glossary names.
import { VeracadeError } from "../../error.js";
import type { GlossaryEntry } from "../../generated/types.js";
import { isRecord } from "../../json.js";
import { decodeFor } from "../../subtitles/bytes.js";
import { naming, readBytes, readData } from "../input.js";
import { readSheet, roleOf } from "./sheet.js";
import { readTbx } from "./tbx.js";
import type { Termbase } from "./termbase.js";

/** Reads JSON, YAML, TBX, CSV or TSV, by the file's name. `language` picks the code page of a sheet that is not Unicode. */
export async function readGlossary(path: string, language: string | undefined): Promise<Termbase> {
  const isData = /\.(jsonc?|ya?ml)$/i.test(path);
  const content = isData ? { data: await readData(path) } : await readBytes(path);
  return naming(path, () => {
    const termbase = "data" in content ? fromData(content.data) : fromBytes(content, path, language);
    if ((Array.isArray(termbase) ? termbase : termbase.concepts).length > 0) return termbase;
    throw new VeracadeError("invalid_input", "it holds no terms");
  });
}

function fromBytes(bytes: Uint8Array, path: string, language: string | undefined): Termbase {
  if (/\.(xlsx?|ods)$/i.test(path)) throw new VeracadeError("invalid_input", "save the sheet as CSV");
  return /\.(tbx|xml)$/i.test(path)
    ? readTbx(bytes)
    : readSheet(decodeFor(bytes, language, "the target language's flag"));
}

/** A list of entries, perhaps under one key, or a map from term to translation. The verifier checks the entries. */
function fromData(data: unknown): GlossaryEntry[] {
  if (Array.isArray(data)) return data.map(withRoles);
  if (!isRecord(data))
    throw new VeracadeError("invalid_input", "expected a list of entries, or terms with their translations");
  const list = Object.values(data).find((value) => Array.isArray(value) && value.some(isRecord));
  if (list) return fromData(list);
  return Object.entries(data).map(([source, value]) =>
    withRoles(isRecord(value) ? { source, ...value } : { source, target: value }),
  );
}

function withRoles(entry: unknown): GlossaryEntry {
  if (!isRecord(entry)) return entry as GlossaryEntry;
  return Object.fromEntries(Object.entries(entry).map(([key, value]) => [roleOf(key) ?? key, value]));
}
