// Tier 2 in a browser: the page downloads and stores the files, and Web Workers run the model.
import { bundledManifest, bundledModule, bundledUrls } from "../generated/bundled.js";
import type { LocalModelFactory } from "../model/choose.js";
import { type Engine, type LoadWatch, LocalModel } from "../model/local.js";
import { download, folderUrl, isLocation, openSource, openUrl } from "../model/source.js";
import { loadEngine, type ModelFiles } from "../nli/engine.js";
import { MANIFEST_FILE, type PackFile, type PackKind, totalBytes } from "../nli/manifest.js";
import { EnginePool } from "../threads/engines.js";
import { ModelCache } from "./browser-cache.js";
import { spawn } from "./browser-threads.js";

/** A module whose one function has a local of type v128, which only an engine with SIMD accepts. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

const bundledFiles: ModelFiles = (name) => {
  if (name === MANIFEST_FILE) return new Response(bundledManifest);
  return download(bundledUrls()[name] as URL);
};

export const localModel: LocalModelFactory = (source, threads, kind) => {
  if (source === undefined) return new LocalModel((watch) => load(bundledFiles, "model", threads, kind, watch));
  const files = openSource(source, openUrl);
  // Only a URL names a model from one visit to the next. Its query may be a signature that changes.
  const cacheName = isLocation(source) ? folderUrl(source).href.replace(/\?.*/, "") : undefined;
  return new LocalModel((watch) => load(files, cacheName, threads, kind, watch));
};

async function load(
  files: ModelFiles,
  cacheName: string | undefined,
  threads: number,
  kind: PackKind,
  watch: LoadWatch,
): Promise<Engine> {
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) throw new Error("this browser has no WebAssembly SIMD");
  if (!bundledModule) throw new Error("this copy of veracade was built without its NLI module");
  const { signal, onProgress } = watch;
  const [moduleCache, packCache] = await Promise.all([ModelCache.open("module"), ModelCache.open(cacheName)]);
  const manifest = await packCache.manifest(files, signal);

  const total = totalBytes([bundledModule, ...manifest.files]);
  let done = 0;
  const read = async (cache: ModelCache, part: PackFile, from: ModelFiles) => {
    const bytes = await cache.read(part, from, signal, (length) => onProgress(done + length, total));
    done += part.bytes;
    return bytes;
  };
  const readPackFile = async (name: string) => {
    const part = manifest.files.find((file) => file.name === name);
    return part ? read(packCache, part, files) : new TextEncoder().encode(JSON.stringify(manifest));
  };

  const module = await WebAssembly.compile(await read(moduleCache, bundledModule, bundledFiles));
  const pool =
    threads > 0 && (await EnginePool.load({ spawn, size: threads, module, kind, files: readPackFile }, { signal }));
  // Where no worker can start, as when the package comes from another origin, the page runs the model itself.
  const engine = pool || (await loadEngine(module, readPackFile, { kind }));
  await Promise.all([moduleCache.keepOnly([bundledModule]), packCache.keepOnly(manifest.files)]);
  return engine;
}
