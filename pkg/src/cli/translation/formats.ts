// Picks the reader for a file. Each is loaded on need, as loading takes longer than checking a request.
import { extname } from "node:path";
import { VeracadeError } from "../../error.js";
import { naming, readBytes, readText } from "../input.js";
import type { Catalogue } from "./catalogue.js";
import type { Strings } from "./strings.js";

/** Files that hold both a source and its translations. */
export const BILINGUAL = /\.(pot?|xliff?|xlf|xcstrings)$/i;
/** Files that hold one language's strings. */
export const MONOLINGUAL = /\.(jsonc?|arb|ya?ml|xml|strings)$/i;
/** Files that are one text. */
export const DOCUMENT = /\.(txt|mdx?|markdown|html?)$/i;
/** Formats of app strings that have no reader here. Some would pass for YAML, and be misread. */
export const UNREADABLE = /\.(properties|ftl|resx|resw|stringsdict|plist|mo|ts|js|php|ini|toml|csv|xlsx?|tmx)$/i;

/** The error for a file in no format that is read. */
export function unknownFormat(path: string, detail = ""): VeracadeError {
  const known = "JSON, YAML, ARB, PO, XLIFF, Android XML, .strings and .xcstrings";
  return new VeracadeError("invalid_input", `${path}: unknown format ${extname(path)}; ${known} can be read${detail}`);
}

/** The strings of a file in one language. A name that says nothing may still hold JSON or YAML. */
export async function readStrings(path: string): Promise<Strings> {
  if (UNREADABLE.test(path)) throw unknownFormat(path);
  if (/\.xml$/i.test(path)) {
    const bytes = await readBytes(path);
    return naming(path, async () => (await import("./android.js")).readAndroid(path, bytes));
  }
  if (/\.strings$/i.test(path)) {
    const text = await readText(path);
    return naming(path, async () => (await import("./apple.js")).readAppleStrings(path, text));
  }
  return (await import("./json-catalogue.js")).readJsonStrings(path).catch((error) => {
    const isUnparsed = error instanceof VeracadeError && error.message.startsWith(`${path}: `);
    throw isUnparsed && !MONOLINGUAL.test(path) ? unknownFormat(path, ` (${error.message})`) : error;
  });
}

/** The translations in a file that also holds their source. */
export async function readBilingual(path: string, language: string | undefined): Promise<Catalogue[]> {
  if (/\.xcstrings$/i.test(path)) {
    const text = await readText(path);
    return naming(path, async () => (await import("./apple.js")).readXcstrings(path, text));
  }
  const bytes = await readBytes(path);
  return naming(path, async () => [
    /\.pot?$/i.test(path)
      ? (await import("./po.js")).readPo(path, bytes, language)
      : (await import("./xliff.js")).readXliff(path, bytes),
  ]);
}
