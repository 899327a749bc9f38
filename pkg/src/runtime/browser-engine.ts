// The page's side of the Web Worker that runs the model.
import { type ErrorCode, VeracadeError } from "../error.js";
import type { Engine } from "../model/local.js";
import type { Prediction } from "../model/model.js";

/** From the page. The worker answers each with one `FromWorker`. */
export type ToWorker =
  | { type: "load"; module: WebAssembly.Module }
  | { type: "file"; bytes: Uint8Array }
  | { type: "predict"; premise: string; hypothesis: string };

/** From the worker, which begins with `ready`. */
export type FromWorker =
  | { type: "ready" }
  | { type: "read"; name: string }
  | { type: "done"; prediction?: Prediction; memoryBytes: number }
  | { type: "error"; code: ErrorCode; message: string; memoryBytes: number };

export class WorkerEngine implements Engine {
  readonly #worker: Worker;
  #memoryBytes = 0;
  #stopped = false;
  #onReply: (reply: FromWorker) => void = () => {};
  /** The last prediction asked for. The queue is kept here, where an aborted call can leave it. */
  #queue: Promise<unknown> = Promise.resolve();

  private constructor() {
    // Bundlers recognise this exact form, and bundle the worker too.
    this.#worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#onReply(data);
    this.#worker.onmessageerror = () => this.dispose();
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.dispose();
    };
  }

  /** Loads a pack into a new worker. Resolves with nothing if the browser will not start one. */
  static async load(module: WebAssembly.Module, read: (name: string) => Promise<Uint8Array<ArrayBuffer>>) {
    let engine: WorkerEngine;
    try {
      engine = new WorkerEngine();
      await engine.#exchange();
    } catch {
      return undefined;
    }
    try {
      for (let reply = await engine.#exchange({ type: "load", module }); reply.type === "read"; ) {
        const bytes = await read(reply.name);
        reply = await engine.#exchange({ type: "file", bytes }, [bytes.buffer]);
      }
      return engine;
    } catch (error) {
      engine.dispose();
      throw error;
    }
  }

  predict(premise: string, hypothesis: string, signal: AbortSignal): Promise<Prediction> {
    const prediction = this.#queue.then(async () => {
      signal.throwIfAborted();
      const reply = await this.#exchange({ type: "predict", premise, hypothesis });
      return (reply as { prediction: Prediction }).prediction;
    });
    this.#queue = prediction.catch(() => {});
    return prediction;
  }

  memoryBytes(): number {
    return this.#memoryBytes;
  }

  dispose(): void {
    this.#stopped = true;
    this.#worker.terminate();
    this.#onReply({ type: "error", ...stopped().toJSON(), memoryBytes: 0 });
  }

  /** Sends a message, if there is one, and waits for the worker's next. */
  #exchange(message?: ToWorker, transfer: Transferable[] = []): Promise<FromWorker> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw stopped();
      this.#onReply = (reply) => {
        if ("memoryBytes" in reply) this.#memoryBytes = reply.memoryBytes;
        if (reply.type === "error") reject(new VeracadeError(reply.code, reply.message));
        else resolve(reply);
      };
      if (message) this.#worker.postMessage(message, transfer);
    });
  }
}

function stopped(): VeracadeError {
  return new VeracadeError("model_unavailable", "the model's Web Worker stopped");
}
