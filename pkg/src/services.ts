// What passes between a verifier and the job that it runs, which may be on another thread. It is all plain data.
import type { Call } from "./call.js";
import type { Prediction } from "./model/model.js";
import type { Encoded } from "./nli/engine.js";

/** What a job may count on. `Call` in src/wasm/call.rs reads each field. */
export interface Abilities {
  hasModel: boolean;
  hasEncoder: boolean;
  /** How many of its items it may put to the model side by side. */
  itemsAtOnce: number;
}

/** One run of a job. */
export interface Task {
  job: string;
  /** JSON text. */
  request: string;
  abilities: Abilities;
}

/** The upper tiers, which stay on the calling thread with the caller's functions, its `fetch` and the judge's cache. */
export interface Services {
  infer(premise: string, hypothesis: string): Promise<Prediction | undefined>;
  encode(text: string): Promise<Encoded | undefined>;
  languagesOf(part: "model" | "encoder"): Promise<string[] | undefined>;
  /** The questions and the reply are JSON text. */
  rule(questions: string, maxCalls: number): Promise<string>;
}

/** Runs jobs, on this thread or on others. */
export interface Runner {
  /** Resolves with the result as JSON text. */
  run(task: Task, services: Services, call: Call): Promise<string>;
  readonly memoryBytes: number;
  dispose(): void;
}
