// Tier 2 in a Cloudflare Worker. The weights would not fit in the script, so they come from `nli: {model}`.
// @ts-expect-error: Wrangler resolves the import.
import module from "../../nli/nli.wasm";
import type { LocalModelFactory } from "../model/choose.js";
import { openSource, openUrl } from "../model/files.js";
import { LocalModel } from "../model/local.js";
import { loadEngine } from "../nli/engine.js";

/** Short, as here a stall usually means that the request doing the loading was cancelled. */
const STALL_MS = 10_000;

export const localModel: LocalModelFactory = (source) =>
  new LocalModel({
    files: openSource(source ?? refuse, openUrl),
    startEngine: (read) => loadEngine(module, read),
    stallMs: STALL_MS,
  });

function refuse(): never {
  throw new Error("a Worker bundles no weights; set nli.model to an assets or R2 binding, or a URL");
}
