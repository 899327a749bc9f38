// Files that are dropped on an input, or opened from it.
import { decode, decodeFor, jsonIn, parseJson } from "./reading.js";

const WESTERN = "windows-1252";

/** A text file as people save it. With a `language`, one that is not Unicode is read in that language's code page. */
export async function readFile(file: File, language?: { tag: string; label: string }): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { text } = decode(bytes, WESTERN);
  if (text.startsWith("%PDF-") || text.includes("\0")) throw new Error("it is not a text file; paste its text instead");
  return language ? decodeFor(bytes, language.tag, `“${language.label}”, and open it again`) : text;
}

/** The file's value, if it is JSON. */
export function jsonOf(text: string): unknown {
  try {
    return parseJson(jsonIn(text));
  } catch {
    return undefined;
  }
}
