// A thread that runs jobs. It computes only within a turn, and a turn belongs to one task, so the calling thread
// always knows whose work it would stop.
import { setImmediate as microtasksDone } from "node:timers/promises";
import { Call, type Progress } from "../call.js";
import { Core } from "../core.js";
import type { Services, Task } from "../services.js";
import { type Channel, type Outcome, outcomeOf, unwrap } from "./channel.js";

/** Something that a task needs from the calling thread. */
export interface Ask {
  id: number;
  service: string;
  args: unknown[];
}

/** What came of a turn. */
export interface Turn {
  asks: Ask[];
  /** The task's result, once it has one. */
  outcome?: Outcome<string> | undefined;
  /** Zero if the module has trapped. */
  memoryBytes: number;
}

/** What the thread calls during a turn. */
export interface CheckerHost {
  report(progress: Progress): void;
}

interface Running {
  call: Call;
  unanswered: Map<number, (outcome: Outcome) => void>;
  outcome?: Outcome<string>;
}

export type CheckerThread = ReturnType<typeof checkerThread>;

/** The methods of the thread. */
export function checkerThread(host: () => Channel<CheckerHost>) {
  const tasks = new Map<number, Running>();
  const asks: Ask[] = [];
  let core: Core;
  let current: Running;
  let nextAsk = 0;

  function ask(service: string, args: unknown[]): Promise<unknown> {
    const id = nextAsk++;
    asks.push({ id, service, args });
    return new Promise<Outcome>((resolve) => current.unanswered.set(id, resolve)).then(unwrap);
  }

  function forward(service: string) {
    return (...args: unknown[]) => ask(service, args);
  }

  async function endTurn(taskId: number): Promise<Turn> {
    await microtasksDone();
    // A job that has trapped never settles, and its call is stopped with the cause.
    if (core.memoryBytes === 0) current.outcome ??= await outcomeOf(() => Promise.reject(current.call.signal.reason));
    const { outcome, unanswered } = current;
    if (outcome) {
      tasks.delete(taskId);
      // Rust frees what it holds for a promise only when that settles.
      for (const settle of unanswered.values()) settle({ error: { code: "aborted", message: "the task has ended" } });
    }
    return { asks: asks.splice(0), outcome, memoryBytes: core.memoryBytes };
  }

  return {
    async openCore(module: WebAssembly.Module, options: object): Promise<void> {
      const languageFiles = () => ask("languageFiles", []) as Promise<Uint8Array>;
      core = await Core.create({ verifierModule: async () => module, languageFiles }, options);
    },

    begin(taskId: number, task: Task, serviceNames: string[]): Promise<Turn> {
      const call = new Call({ onProgress: (progress) => host().notify("report", progress) });
      const running: Running = { call, unanswered: new Map() };
      const services = Object.fromEntries(serviceNames.map((name) => [name, forward(name)])) as unknown as Services;
      tasks.set(taskId, running);
      current = running;
      const finish = (outcome: Outcome<string>) => Object.assign(running, { outcome });
      void outcomeOf(() => core.run(task, services, call)).then(finish);
      return endTurn(taskId);
    },

    answer(taskId: number, askId: number, outcome: Outcome, isAborted: boolean): Promise<Turn> {
      current = tasks.get(taskId) as Running;
      if (isAborted) current.call.stop(new Error("the request was aborted"));
      current.unanswered.get(askId)?.(outcome);
      current.unanswered.delete(askId);
      return endTurn(taskId);
    },
  };
}
