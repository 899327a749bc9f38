// The Web Worker that runs the model. It fetches nothing: the page hands it the module and the files.
import { messageOf, VeracadeError } from "../error.js";
import type { Prediction } from "../model/model.js";
import { loadEngine, type NliEngine } from "../nli/engine.js";
import type { FromWorker, ToWorker } from "./browser-engine.js";

let engine: NliEngine | undefined;
let onFile: (bytes: Uint8Array) => void = () => {};

function send(message: FromWorker): void {
  postMessage(message);
}

function readFromPage(name: string): Promise<Uint8Array> {
  return new Promise((resolve) => {
    onFile = resolve;
    send({ type: "read", name });
  });
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "file") return onFile(data.bytes);
  try {
    let prediction: Prediction | undefined;
    if (data.type === "load") engine = await loadEngine(data.module, readFromPage);
    else prediction = engine?.predict(data.premise, data.hypothesis);
    send({ type: "done", ...(prediction && { prediction }), memoryBytes: engine?.memoryBytes() ?? 0 });
  } catch (error) {
    const code = error instanceof VeracadeError ? error.code : "model_unavailable";
    send({ type: "error", code, message: messageOf(error), memoryBytes: engine?.memoryBytes() ?? 0 });
  }
});

addEventListener("messageerror", () => {
  send({
    type: "error",
    code: "model_unavailable",
    message: "the Web Worker could not receive the module",
    memoryBytes: 0,
  });
});

send({ type: "ready" });
