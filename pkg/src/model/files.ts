// Reads the files of a model pack from wherever the caller keeps them.
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";

/** One file of a pack. An object with a `body` is a `Response` or an R2 object. */
export type ModelFile =
  | ArrayBuffer
  | ArrayBufferView
  | Blob
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array>
  | { readonly body: unknown };

/**
 * Where a model pack is: the URL of its folder, a folder's path (in Node), its files by name, a function from a file's
 * name to its content, or a Worker's assets or R2 binding with the files at its root.
 */
export type ModelSource =
  | string
  | URL
  | ((file: string) => ModelFile | null | undefined | Promise<ModelFile | null | undefined>)
  | { fetch(url: string): Promise<ModelFile> }
  | { get(key: string): Promise<ModelFile | null> }
  | { [file: string]: ModelFile };

/** Gives one file of a pack, in chunks. */
export type ModelFiles = (name: string, signal: AbortSignal) => AsyncIterable<Uint8Array>;

/** A binding ignores the host, but needs a whole URL. */
const BINDING_ORIGIN = "https://assets.invalid/";

/** The files of a source. `openFolder` reads one that is named by a string or URL. */
export function openSource(source: ModelSource, openFolder: (location: string | URL) => ModelFiles): ModelFiles {
  if (typeof source === "string" || source instanceof URL) return openFolder(source);
  if (typeof source === "function") return filesFrom((name) => source(name));
  if (!isRecord(source) || source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    throw new VeracadeError("invalid_option", "nli.model: expected a URL, a folder, a function or files by name");
  }
  const members: Record<string, unknown> = source;
  return filesFrom((name) => {
    if (typeof members.fetch === "function") return members.fetch(BINDING_ORIGIN + name);
    return typeof members.get === "function" ? members.get(name) : members[name];
  });
}

/** The files under a URL. Its query, which may be a signature, is kept. */
export function openUrl(location: string | URL): ModelFiles {
  const folder = folderUrl(location);
  return filesFrom((name, signal) => download(fileUrl(folder, name), signal));
}

/** The absolute URL of a pack's folder. */
export function folderUrl(location: string | URL): URL {
  try {
    return new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    throw new VeracadeError("invalid_option", "nli.model: expected an absolute URL");
  }
}

/** The URL of one file in a folder. */
export function fileUrl(folder: URL, name: string): URL {
  const url = new URL(folder);
  url.pathname = url.pathname.replace(/\/?$/, `/${encodeURIComponent(name)}`);
  return url;
}

/** Some model hubs refuse requests by their referrer, so none is sent. */
export function download(url: URL, signal: AbortSignal): Promise<Response> {
  return fetch(url, { signal, referrerPolicy: "no-referrer" }).catch((cause) => {
    throw new Error(`cannot download ${url.pathname.split("/").at(-1)}`, { cause });
  });
}

/** Files from a function that gives each in any form of `ModelFile`. */
export function filesFrom(open: (name: string, signal: AbortSignal) => unknown): ModelFiles {
  return async function* (name, signal) {
    yield* chunksOf(await open(name, signal), name);
  };
}

/** The chunks of a file in any form of `ModelFile`. */
export async function* chunksOf(file: unknown, name: string): AsyncGenerator<Uint8Array> {
  if (!isRecord(file)) throw new Error(`${name} is missing`);
  if (file instanceof ArrayBuffer) yield new Uint8Array(file);
  else if (ArrayBuffer.isView(file)) yield new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  else if (file instanceof Blob) yield* readStream(file.stream());
  else if (file instanceof ReadableStream) yield* readStream(file);
  else if (Symbol.asyncIterator in file) yield* file as unknown as AsyncIterable<Uint8Array>;
  else if (file.ok === false) throw new Error(`${name} is missing (HTTP ${file.status})`);
  else yield* chunksOf(file.body, name);
}

/** A whole file. */
export async function readAll(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array<ArrayBuffer>> {
  const parts = [];
  for await (const chunk of chunks) parts.push(chunk as Uint8Array<ArrayBuffer>);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** Safari's streams are not async iterables. */
async function* readStream(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) yield chunk.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}
