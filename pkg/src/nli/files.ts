import { messageOf, VeracadeError } from "../error.js";
import { invalidPack, MANIFEST_FILE, type Manifest, type PackFile, parseManifest, sha256 } from "./manifest.js";

/** The contents of one file of a pack. A stream may reuse its chunk's buffer. */
export type ModelFile = ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Response | Uint8Array | ArrayBuffer;

/** Opens a file of a pack by name. */
export type ModelFiles = (name: string) => Promise<ModelFile> | ModelFile;

/** Gives the SHA-256 of some bytes, in hexadecimal. */
export type Digest = (bytes: Uint8Array<ArrayBuffer>) => string | Promise<string>;

/** Ample for any manifest, and a bound on a wrong URL that streams something else. */
const MAX_MANIFEST_BYTES = 256 * 1024;

/** Reads and checks a pack's manifest. */
export async function readManifest(files: ModelFiles, signal?: AbortSignal): Promise<Manifest> {
  const buffer = new Uint8Array(MAX_MANIFEST_BYTES);
  const length = await readInto(buffer, files, MANIFEST_FILE, signal);
  return parseManifest(new TextDecoder().decode(buffer.subarray(0, length)));
}

/** Streams one part of a pack into `target`, which has the part's size, and checks its hash there. */
export async function readPart(
  target: Uint8Array<ArrayBuffer>,
  files: ModelFiles,
  part: PackFile,
  signal: AbortSignal | undefined,
  onBytes: (length: number) => void,
  digest: Digest = sha256,
): Promise<void> {
  const length = await readInto(target, files, part.name, signal, onBytes);
  if (length < part.bytes) throw invalidPack(`${part.name} is truncated: it has ${length} of ${part.bytes} bytes`);
  if ((await digest(target)) !== part.sha256) {
    throw invalidPack(`${part.name} is corrupt: its SHA-256 is not the one in ${MANIFEST_FILE}`);
  }
}

async function readInto(
  target: Uint8Array,
  files: ModelFiles,
  name: string,
  signal: AbortSignal | undefined,
  onBytes?: (length: number) => void,
): Promise<number> {
  let length = 0;
  try {
    signal?.throwIfAborted();
    for await (const chunk of chunksOf(await files(name), signal)) {
      signal?.throwIfAborted();
      if (length + chunk.length > target.length) throw invalidPack(`${name} is longer than ${target.length} bytes`);
      target.set(chunk, length);
      length += chunk.length;
      onBytes?.(length);
    }
    signal?.throwIfAborted();
  } catch (error) {
    if (error instanceof VeracadeError || signal?.aborted) throw error;
    throw new VeracadeError("model_unavailable", `cannot read the model's ${name}: ${messageOf(error)}`);
  }
  return length;
}

/** The bytes of a file, however it was given. */
export function chunksOf(file: ModelFile | null, signal?: AbortSignal): AsyncIterable<Uint8Array> | Uint8Array[] {
  if (typeof file !== "object" || file === null) throw new Error("there is no such file");
  if (ArrayBuffer.isView(file)) return [file];
  if ("byteLength" in file) return [new Uint8Array(file)];
  if ("getReader" in file) return streamChunks(file, signal);
  if (Symbol.asyncIterator in file) return file;
  if (file.ok === false) {
    file.body?.cancel().catch(() => {});
    throw new Error(`HTTP status ${file.status}`);
  }
  return chunksOf(file.body, signal);
}

/** Safari's streams are not iterable, and a stalled read must end when the signal does. */
async function* streamChunks(stream: ReadableStream<Uint8Array>, signal?: AbortSignal): AsyncIterable<Uint8Array> {
  const reader = stream.getReader();
  const cancel = () => void reader.cancel().catch(() => {});
  signal?.addEventListener("abort", cancel);
  try {
    signal?.throwIfAborted();
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    signal?.removeEventListener("abort", cancel);
    cancel();
  }
}
