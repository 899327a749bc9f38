// Starts threads in Node.
import { Worker } from "node:worker_threads";
import type { Core } from "../core.js";
import type { Runner } from "../services.js";
import { CheckerPool } from "../threads/checkers.js";
import type { Spawn } from "../threads/thread.js";

/** A thread's data is nearly all in wasm memory, so the usual nursery would only be waste. */
const YOUNG_GENERATION_MB = 2;

export const spawn: Spawn = (onMessage, onEnd) => {
  // Bundlers and file tracers recognise this exact form. The process's own flags, such as --input-type, may not suit.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), {
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  worker.on("message", onMessage);
  worker.on("error", (error: NodeJS.ErrnoException) => onEnd(error.code ?? error.message));
  worker.on("exit", () => onEnd("it exited"));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
};

export function threadPool(core: Core, size: number): Runner {
  return new CheckerPool(spawn, size, core);
}
