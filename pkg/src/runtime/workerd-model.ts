// Tier 2 in a Cloudflare Worker. The weights would not fit in the script, so they come from `nli: {model}`.
// @ts-expect-error: Wrangler resolves the import.
import module from "../../nli/nli.wasm";
import type { LocalModelFactory } from "../model/choose.js";
import { LocalModel } from "../model/local.js";
import { openSource, openUrl } from "../model/source.js";
import { loadEngine } from "../nli/engine.js";

/** Short, as here a stall usually means that the request doing the loading was cancelled. */
const STALL_MS = 10_000;

export const localModel: LocalModelFactory = (source, _threads, kind) => {
  const files = source === undefined ? undefined : openSource(source, openUrl);
  return new LocalModel(async (watch) => {
    if (!files) throw new Error("a Worker bundles no weights; set nli.model to an assets or R2 binding, or a URL");
    return loadEngine(module, files, { ...watch, kind });
  }, STALL_MS);
};
