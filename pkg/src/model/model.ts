import type { Call } from "../call.js";

/** A pair for the model. */
export interface PredictRequest {
  /** The evidence. */
  premise: string;
  /** The claim. */
  hypothesis: string;
}

/** The model's probabilities for one pair. */
export interface Prediction {
  /** The premise implies the hypothesis. */
  entailment: number;
  /** The premise rules it out. */
  contradiction: number;
  /** Neither. */
  neutral: number;
  /** The length of the pair, if the model reports it. */
  tokens?: number;
  /** The end of the premise did not fit and was not read. */
  truncated?: boolean;
}

/** Tier 2, wherever it runs. An error's message says why it cannot be used, and goes into results. */
export interface Model {
  load(call: Call): Promise<void>;
  predict(pair: PredictRequest, call: Call): Promise<Prediction>;
  /** The languages that it reads, or `*` for all. Asking may load it. */
  languages(call: Call): Promise<string[]>;
  /** Whether it runs in this process, on the verifier's own threads. */
  readonly isLocal: boolean;
  readonly memoryBytes: number;
  dispose(): void;
}
