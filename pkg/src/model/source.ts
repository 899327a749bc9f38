// Finds the files of a model pack wherever the caller keeps them.
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import type { ModelFile, ModelFiles } from "../nli/files.js";

/** The content of one file of a pack. An object with a `body` is a Worker's `Response` or an R2 object. */
export type ModelContent = ModelFile | Blob | { readonly body: unknown };

/**
 * Where a model pack is: the URL of its folder, a folder's path (in Node), its files by name, a function from a file's
 * name to its content, or a Worker's assets or R2 binding with the files at its root.
 */
export type ModelSource =
  | string
  | URL
  | ((file: string) => ModelContent | null | undefined | Promise<ModelContent | null | undefined>)
  | { fetch(url: string): Promise<ModelContent> }
  | { get(key: string): Promise<ModelContent | null> }
  | { [file: string]: ModelContent };

/** A binding ignores the host, but needs a whole URL. */
const BINDING_ORIGIN = "https://assets.invalid/";

/** The files of a source. `openFolder` reads one that is named by a string or URL. */
export function openSource(source: ModelSource, openFolder: (location: string | URL) => ModelFiles): ModelFiles {
  if (isLocation(source)) return openFolder(source);
  const open = typeof source === "function" ? source : memberReader(source);
  return async (name) => {
    const content = await open(name);
    // The engine refuses anything that is not a file, by name.
    return content instanceof Blob ? content.stream() : (content as ModelFile);
  };
}

/** Whether a source names a folder. */
export function isLocation(source: ModelSource): source is string | URL {
  return typeof source === "string" || source instanceof URL;
}

/** The files under a URL. Its query, which may be a signature, is kept. */
export function openUrl(location: string | URL): ModelFiles {
  const folder = folderUrl(location);
  return (name) => {
    const url = new URL(folder);
    url.pathname = url.pathname.replace(/\/?$/, `/${name}`);
    return download(url);
  };
}

/** The absolute URL of a pack's folder. */
export function folderUrl(location: string | URL): URL {
  try {
    return new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    throw new VeracadeError("invalid_option", "nli.model: expected an absolute URL");
  }
}

/** Some model hubs refuse requests by their referrer, so none is sent. An error leaves out the URL and its secrets. */
export function download(url: URL): Promise<Response> {
  return fetch(url, { referrerPolicy: "no-referrer" }).catch((cause) => {
    throw new Error("the download failed", { cause });
  });
}

function memberReader(source: unknown): (name: string) => unknown {
  if (!isRecord(source) || source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    throw new VeracadeError("invalid_option", "nli.model: expected a URL, a folder, a function or files by name");
  }
  return (name) => {
    if (typeof source.fetch === "function") return source.fetch(BINDING_ORIGIN + name);
    return typeof source.get === "function" ? source.get(name) : source[name];
  };
}
