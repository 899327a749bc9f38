// Tier 2 in Node: the bundled pack, a folder or a URL.
import { open } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundledManifest, bundledUrls } from "../generated/bundled.js";
import type { LocalModelFactory } from "../model/choose.js";
import { LocalModel } from "../model/local.js";
import { openSource, openUrl } from "../model/source.js";
import { loadEngine, type ModelFiles } from "../nli/engine.js";
import { MANIFEST_FILE } from "../nli/manifest.js";
import { EnginePool } from "../threads/engines.js";
import { compileFile, ownFile } from "./node.js";
import { spawn } from "./node-threads.js";

const CHUNK_BYTES = 1024 * 1024;

export const localModel: LocalModelFactory = (source, threads, kind) => {
  const files = source === undefined ? bundledFiles : openSource(source, openFolder);
  return new LocalModel(async (watch) => {
    const module = await compileFile(() => bundledUrls()["nli.wasm"] as URL);
    const pool = threads > 0 && (await EnginePool.load({ spawn, size: threads, module, kind, files }, watch));
    return pool || loadEngine(module, files, { ...watch, kind });
  });
};

/** Each file is named in the code, so that a tool that traces a server's files takes the model too. */
function bundledFiles(name: string) {
  if (name === MANIFEST_FILE) return new TextEncoder().encode(bundledManifest);
  return readChunks(ownFile(() => bundledUrls()[name] as URL));
}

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
