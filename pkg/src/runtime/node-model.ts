// Tier 2 in Node: the bundled pack, a folder or a URL.
import { open } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { LocalModelFactory } from "../model/choose.js";
import { LocalModel } from "../model/local.js";
import { openSource, openUrl } from "../model/source.js";
import { loadEngine, type ModelFiles } from "../nli/engine.js";
import { compileFile } from "./node.js";

const CHUNK_BYTES = 1024 * 1024;

export const localModel: LocalModelFactory = (source) => {
  const files = openSource(source ?? new URL("../../model", import.meta.url), openFolder);
  return new LocalModel(async (watch) =>
    loadEngine(await compileFile(new URL("../../nli/nli.wasm", import.meta.url)), files, watch),
  );
};

function openFolder(location: string | URL): ModelFiles {
  if (/^https?:/i.test(String(location))) return openUrl(location);
  const folder = /^file:/i.test(String(location)) ? fileURLToPath(location) : String(location);
  return (name) => readChunks(join(folder, name));
}

/** Reads through one buffer, so that loading leaves no second copy of the weights for the collector. */
async function* readChunks(path: string): AsyncGenerator<Uint8Array> {
  // Node's own message has the path, which a server should not pass on in its results.
  const file = await open(path).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(cause.code === "ENOENT" ? "there is no such file" : cause.code, { cause });
  });
  try {
    const buffer = new Uint8Array(CHUNK_BYTES);
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer)) {
      yield buffer.subarray(0, read.bytesRead);
    }
  } finally {
    await file.close();
  }
}
