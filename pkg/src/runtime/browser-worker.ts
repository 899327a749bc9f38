// The script of a Web Worker that runs the model.
import { Channel } from "../threads/channel.js";
import { engineThread } from "../threads/engine-thread.js";
import type { EngineHost } from "../threads/engines.js";

const channel: Channel<EngineHost> = new Channel(
  (message, transfer) => postMessage(message, { transfer }),
  engineThread(() => channel),
);

addEventListener("message", ({ data }) => channel.receive(data));
addEventListener("messageerror", () => postMessage(null));
