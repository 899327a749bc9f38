// The threads of `--jobs N`. Each has its own verifier, and so its own copy of the model.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type ErrorCode, messageOf, VeracadeError } from "../error.js";
import { toJson } from "../json.js";
import type { VerifierOptions } from "../verifier.js";

/** What a thread starts with. */
export interface ThreadSetup {
  command: string;
  options: VerifierOptions;
}

/** A result or a refusal, as plain data. */
export type Reply = { result: unknown } | { error: { code: ErrorCode; message: string } };

/** Runs a check, and never rejects. */
export async function replyOf(check: () => Promise<unknown>): Promise<Reply> {
  try {
    return { result: await check() };
  } catch (error) {
    return { error: error instanceof VeracadeError ? error.toJSON() : { code: "internal", message: messageOf(error) } };
  }
}

/** Starts threads as they are needed, and gives each request to the first that is free. */
export class ThreadPool {
  readonly #setup: ThreadSetup;
  readonly #threads = new Set<Worker>();
  /** The free places. An empty one has no thread yet. */
  readonly #free: (Worker | undefined)[];
  readonly #waiting: ((place: Worker | undefined) => void)[] = [];

  constructor(size: number, setup: ThreadSetup) {
    this.#setup = setup;
    this.#free = Array.from({ length: size });
  }

  async check(request: unknown): Promise<unknown> {
    const json = toJson(request, "invalid_input");
    const thread = (await this.#takePlace()) ?? this.#start();
    thread.postMessage(json);
    const [reply] = (await once(thread, "message").catch((crash) => {
      this.#givePlace(undefined);
      throw crash;
    })) as [Reply];
    this.#givePlace(thread);
    if ("error" in reply) throw new VeracadeError(reply.error.code, reply.error.message);
    return reply.result;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#threads].map((thread) => thread.terminate()));
  }

  #start(): Worker {
    const thread = new Worker(new URL("./thread.js", import.meta.url), { workerData: this.#setup });
    this.#threads.add(thread);
    return thread;
  }

  async #takePlace(): Promise<Worker | undefined> {
    return this.#free.length > 0 ? this.#free.pop() : new Promise((resolve) => this.#waiting.push(resolve));
  }

  #givePlace(place: Worker | undefined): void {
    const waiter = this.#waiting.shift();
    if (waiter) waiter(place);
    else this.#free.push(place);
  }
}
