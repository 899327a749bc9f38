// Files that are dropped on an input, or opened from it.
import type { Input, Texts } from "./job.js";
import { formatJson } from "./json.js";

/** A text file as people save it: UTF-8, UTF-16 with its mark, or else Windows' Western code page. */
export async function readFile(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes.includes(0)) throw new Error(`${file.name} is not a text file. Paste its text instead.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The text of every input, if the file is a whole request rather than the content of one. */
export function asRequest(text: string, inputs: Input[]): Texts | undefined {
  let request: Record<string, unknown>;
  try {
    request = Object(JSON.parse(text));
  } catch {
    return undefined;
  }
  if (inputs.filter(({ name }) => name in request).length < 2) return undefined;
  return Object.fromEntries(inputs.map(({ name }) => [name, asText(name, request[name] ?? "")]));
}

function asText(name: string, value: unknown): string {
  if (name === "passages" && Array.isArray(value)) {
    return value.map((passage, index) => `[${passage?.id ?? index + 1}] ${passage?.text ?? passage}`).join("\n\n");
  }
  return typeof value === "string" ? value : formatJson(value);
}
