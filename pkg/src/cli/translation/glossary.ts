// Reads the file that --glossary names.
import { decode } from "../../decode.js";
import { VeracadeError } from "../../error.js";
import type { GlossaryEntry } from "../../generated/types.js";
import { isRecord } from "../../json.js";
import { codePageOf, decodeFor } from "../../subtitles/bytes.js";
import { naming, readBytes, readData } from "../input.js";
import { warn } from "../output.js";
import { languageOfHeading } from "./language.js";
import { readSheet, roleOf } from "./sheet.js";
import { readTbx } from "./tbx.js";
import type { Termbase } from "./termbase.js";

/** Reads JSON, YAML, TBX, CSV or TSV, by the file's name. `languages` pick the code page of a sheet that is not Unicode. */
export async function readGlossary(path: string, languages: unknown[]): Promise<Termbase> {
  const isData = /\.(jsonc?|ya?ml)$/i.test(path);
  const content = isData ? { data: await readData(path) } : await readBytes(path);
  return naming(path, () => {
    const termbase = "data" in content ? fromData(content.data) : fromBytes(content, path, languages);
    if ((Array.isArray(termbase) ? termbase : termbase.concepts).length > 0) return termbase;
    throw new VeracadeError("invalid_input", "it holds no terms");
  });
}

function fromBytes(bytes: Uint8Array, path: string, languages: unknown[]): Termbase {
  if (/\.(xlsx?|ods)$/i.test(path)) throw new VeracadeError("invalid_input", "save the sheet as CSV");
  if (/\.(tbx|xml)$/i.test(path)) return readTbx(bytes);
  const { text, encoding } = decode(bytes, "windows-1252");
  if (encoding.startsWith("utf")) return readSheet(text);
  // Headings are ASCII, so they can be read before the code page is known.
  const headings = text.split(/[\r\n]/, 1)[0]?.split(/[\t;,|]/) ?? [];
  const candidates = [...languages, ...headings.map(languageOfHeading)];
  const language = candidates.find((tag) => codePageOf(tag) !== encoding);
  if (!languages.some(Boolean) && !language) {
    warn(`${path} is not UTF-8, and was read as Windows-1252; for another code page, give its language in --lang`);
  }
  return readSheet(decodeFor(bytes, language, "--lang"));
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
