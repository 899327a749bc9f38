// Starts Web Workers.
import type { Spawn } from "../threads/thread.js";

export const spawn: Spawn = (onMessage, onEnd) => {
  // Bundlers recognise this exact form, and bundle the worker too.
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => (data === null ? onEnd("it could not read a message") : onMessage(data));
  worker.onmessageerror = () => onEnd("its message could not be read");
  worker.onerror = (event) => {
    event.preventDefault();
    onEnd("its script failed");
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive() {},
    terminate: () => worker.terminate(),
  };
};
