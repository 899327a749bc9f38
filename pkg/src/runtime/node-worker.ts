// The script of a thread in Node. Its first call makes it run either jobs or the model.
import { createHash } from "node:crypto";
import { parentPort } from "node:worker_threads";
import { Channel } from "../threads/channel.js";
import { type CheckerHost, checkerThread } from "../threads/checker-thread.js";
import { engineThread } from "../threads/engine-thread.js";
import type { EngineHost } from "../threads/engines.js";

/** Web Crypto would first copy each part of the model. */
const digest = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

const channel: Channel<CheckerHost & EngineHost> = new Channel(
  (message, transfer) => parentPort?.postMessage(message, transfer),
  { ...checkerThread(() => channel), ...engineThread(() => channel, digest) },
);

parentPort?.on("message", (message) => channel.receive(message));
