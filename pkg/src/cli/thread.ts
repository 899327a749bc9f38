// One thread of a batch: a request in, a reply out.
import { parentPort, workerData } from "node:worker_threads";
import { createVerifier } from "../entries/node.js";
import { COMMANDS } from "./commands/index.js";
import type { JobCommand } from "./job.js";
import { replyOf, type ThreadSetup } from "./pool.js";

const { command, options } = workerData as ThreadSetup;
const { job } = COMMANDS[command] as JobCommand;
const verifier = await createVerifier(options);

parentPort?.on("message", async (request: string) => {
  parentPort?.postMessage(await replyOf(() => job.verify(verifier, JSON.parse(request), {})));
});
