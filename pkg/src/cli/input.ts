// Reads files and standard input, however they were saved.
import { createReadStream } from "node:fs";
import { decode, detectUtf16 } from "../decode.js";
import { messageOf, VeracadeError } from "../error.js";
import { warn } from "./output.js";
import { parseData } from "./parse.js";

/** The path that stands for standard input. */
export const STDIN = "-";

/** Of a file read whole, or of one line. */
const MAX_BYTES = 128 * 1024 * 1024;
/** What Windows calls ANSI in western Europe and the Americas. */
const LEGACY_ENCODING = "windows-1252";
const UTF16_SNIFF_BYTES = 4;
const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

/** How messages name a path. */
export function nameOf(path: string): string {
  return path === STDIN ? "standard input" : path;
}

/** Runs `read`, and puts the name of the file or line before the message of its refusal. */
export async function naming<T>(place: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof VeracadeError ? new VeracadeError(error.code, `${place}: ${error.message}`) : error;
  }
}

/** The bytes of a file, or of standard input for `-`. */
export async function readBytes(path: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of readChunks(path)) {
    length += chunk.length;
    if (length > MAX_BYTES) throw tooLong(nameOf(path));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The text of a file. */
export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  return naming(nameOf(path), () => decodeText(bytes, nameOf(path)));
}

/** The value in a JSON or YAML file; undefined if it is empty. */
export async function readData(path: string): Promise<unknown> {
  const text = await readText(path);
  return naming(nameOf(path), () => parseData(text, path));
}

/** The same for a file that must hold something: one that a failed export left empty would pass for no file. */
export async function readRequiredData(path: string): Promise<unknown> {
  const data = await readData(path);
  if (data === undefined) throw new VeracadeError("invalid_input", `${nameOf(path)}: it is empty`);
  return data;
}

/** As `readData`, for a file of settings, in which `1E5` is a number and not a part's code. */
export async function readConfigData(path: string): Promise<unknown> {
  const text = await readText(path);
  return naming(nameOf(path), () => parseData(text, path, { hasCodes: false }));
}

/** Decodes a file or a line, and says so if it had to guess the encoding. */
export function decodeText(bytes: Uint8Array, place: string): string {
  const { text, encoding } = decode(bytes, LEGACY_ENCODING);
  if (encoding === LEGACY_ENCODING) warn(`${place} is not UTF-8, and was read as Windows-1252`);
  return text;
}

/** The lines of a file as they arrive, numbered from 1. A line ends at LF, CRLF or CR. */
export async function* readLines(path: string): AsyncGenerator<{ number: number; bytes: Uint8Array }> {
  let parts: Uint8Array[] = [];
  let length = 0;
  let number = 1;
  let previous: number | undefined;
  for await (const chunk of fromUtf16(readChunks(path))) {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      if (byte === CARRIAGE_RETURN || byte === LINE_FEED) {
        if (byte === CARRIAGE_RETURN || previous !== CARRIAGE_RETURN) {
          yield { number: number++, bytes: Buffer.concat([...parts, chunk.subarray(start, index)]) };
        }
        [parts, length, start] = [[], 0, index + 1];
      }
      previous = byte;
    }
    parts.push(chunk.subarray(start));
    length += chunk.length - start;
    if (length > MAX_BYTES) throw tooLong(`line ${number} of ${nameOf(path)}`);
  }
  yield { number, bytes: Buffer.concat(parts) };
}

async function* readChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === STDIN ? process.stdin : createReadStream(path);
  } catch (error) {
    const fault = FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new VeracadeError("invalid_input", `cannot read ${nameOf(path)}: ${fault}`);
  }
}

/** Turns a UTF-16 stream into UTF-8, in which a line's end is one byte. Other streams pass unchanged. */
async function* fromUtf16(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array();
  let decoder: TextDecoder | undefined;
  for await (let chunk of chunks) {
    if (head) {
      head = Buffer.concat([head, chunk]);
      if (head.length < UTF16_SNIFF_BYTES) continue;
      const encoding = detectUtf16(head);
      decoder = encoding && new TextDecoder(encoding);
      [chunk, head] = [head, undefined];
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  yield head ?? Buffer.from(decoder?.decode() ?? "");
}

function tooLong(place: string): VeracadeError {
  return new VeracadeError("limit_exceeded", `${place} is longer than ${MAX_BYTES / 1024 / 1024} MiB`);
}
