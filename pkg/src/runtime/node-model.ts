// Tier 2 in Node: the bundled pack, a folder or a URL.
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { LocalModelFactory } from "../model/choose.js";
import { type ModelFiles, openSource, openUrl } from "../model/files.js";
import { LocalModel } from "../model/local.js";
import { compileFile } from "./node.js";

const STALL_MS = 60_000;
const CHUNK_BYTES = 1024 * 1024;

export const localModel: LocalModelFactory = (source) =>
  new LocalModel({
    files: openSource(source ?? new URL("../../model", import.meta.url), openFolder),
    async startEngine(read) {
      const { loadEngine } = await import("../nli/engine.js");
      return loadEngine(await compileFile(new URL("../../nli/nli.wasm", import.meta.url)), read);
    },
    stallMs: STALL_MS,
  });

function openFolder(location: string | URL): ModelFiles {
  if (/^https?:/i.test(String(location))) return openUrl(location);
  const folder = /^file:/i.test(String(location)) ? fileURLToPath(location) : String(location);
  return async function* (name, signal) {
    try {
      yield* createReadStream(join(folder, name), { highWaterMark: CHUNK_BYTES, signal });
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      throw new Error(code === "ENOENT" ? `${name} is missing` : `cannot read ${name} (${code})`, { cause });
    }
  };
}
