// A thread that runs the model. It reads nothing itself: the calling thread hands it the module and the files.
import { type LoadOptions, loadEngine, type NliEngine } from "../nli/engine.js";
import type { PackKind } from "../nli/manifest.js";
import { type Channel, invoke, outcomeOf } from "./channel.js";
import type { EngineHost } from "./engines.js";

const CHUNK_BYTES = 1024 * 1024;

export type EngineThread = ReturnType<typeof engineThread>;

/** The methods of the thread. */
export function engineThread(host: () => Channel<EngineHost>, digest?: LoadOptions["digest"]) {
  let engine: NliEngine;

  /** One buffer goes to and fro, so that loading leaves no second copy of the weights for the collector. */
  async function* read(name: string): AsyncGenerator<Uint8Array> {
    await host().call("open", name);
    let chunk = await host().call("read", new Uint8Array(CHUNK_BYTES));
    while (chunk.length > 0) {
      yield chunk;
      chunk = await host().call("read", new Uint8Array(chunk.buffer));
    }
  }

  return {
    async loadEngine(module: WebAssembly.Module, kind: PackKind) {
      engine = await loadEngine(module, read, {
        kind,
        digest,
        onProgress: (done, total) => host().notify("loaded", done, total),
      });
      return { memoryBytes: engine.memoryBytes(), languages: engine.languages() };
    },

    async askEngine(method: string, args: unknown[]) {
      return { outcome: await outcomeOf(() => invoke(engine, method, args)), memoryBytes: engine.memoryBytes() };
    },
  };
}
