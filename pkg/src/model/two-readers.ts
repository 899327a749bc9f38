// Tier 2 with a larger model that reads only the pairs that the first leaves in doubt.
import type { Call } from "../call.js";
import { type ModelAlarm, modelUnavailable } from "./alarm.js";
import type { Model, Prediction, PredictRequest } from "./model.js";

/** The first model is in doubt while its entailment is at least this far from 0 and from 1. */
const DOUBT_MARGIN = 0.15;

export class TwoReaders implements Model {
  readonly isLocal: boolean;
  readonly #first: Model;
  readonly #second: Model;
  readonly #alarm: ModelAlarm;

  /** `alarm` hears of the second model's failures, after which the first one's reading stands. */
  constructor(first: Model, second: Model, alarm: ModelAlarm) {
    this.isLocal = first.isLocal;
    this.#first = first;
    this.#second = second;
    this.#alarm = alarm;
  }

  get memoryBytes(): number {
    return this.#first.memoryBytes + this.#second.memoryBytes;
  }

  async load(call: Call): Promise<void> {
    await this.#first.load(call);
    await this.#second.load(call).catch((cause) => Promise.reject(modelUnavailable(cause, "second model")));
  }

  async predict(pair: PredictRequest, call: Call): Promise<Prediction> {
    const first = await this.#first.predict(pair, call);
    if (Math.min(first.entailment, 1 - first.entailment) < DOUBT_MARGIN) return first;
    const second = await this.#alarm.watch(call, this.#second.predict(pair, call)).catch(() => undefined);
    call.signal.throwIfAborted();
    if (!second || second.truncated) return first;
    const mean = (label: "entailment" | "contradiction" | "neutral") => (first[label] + second[label]) / 2;
    return { ...first, entailment: mean("entailment"), contradiction: mean("contradiction"), neutral: mean("neutral") };
  }

  languages(call: Call): Promise<string[]> {
    return this.#first.languages(call);
  }

  dispose(): void {
    this.#first.dispose();
    this.#second.dispose();
  }
}
