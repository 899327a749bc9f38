// Tier 2 outside Veracade: the caller's function, or a service with POST /predict.
import { type Call, untilAborted } from "../call.js";
import { isRecord } from "../json.js";
import { ENGLISH } from "../nli/languages.js";
import type { Model, Prediction, PredictRequest } from "./model.js";

/** Scores one pair. It has the signature of a verifier's `predict`. */
export type PredictFunction = (
  pair: PredictRequest,
  options: { signal: AbortSignal },
) => Prediction | Promise<Prediction>;

const LABELS = ["entailment", "contradiction", "neutral"] as const;
/** Allows for rounding. Scores that add up to more are not one model's probabilities. */
const MAX_TOTAL = 1.05;
const PROBE: PredictRequest = { premise: "The service is running.", hypothesis: "The service is up." };

/** Bounds the time of a predict function, and trusts nothing that it returns. */
export class ExternalModel implements Model {
  readonly isLocal = false;
  readonly memoryBytes = 0;
  readonly #predict: PredictFunction;
  readonly #timeoutMs: number;

  constructor(predict: PredictFunction, timeoutMs: number) {
    this.#predict = predict;
    this.#timeoutMs = timeoutMs;
  }

  async load(call: Call): Promise<void> {
    await this.predict(PROBE, call);
  }

  async predict(pair: PredictRequest, call: Call): Promise<Prediction> {
    call.signal.throwIfAborted();
    const controller = new AbortController();
    const { signal } = controller;
    const abort = () => controller.abort(call.signal.reason);
    const timer = setTimeout(() => controller.abort(new Error(`no reply in ${this.#timeoutMs} ms`)), this.#timeoutMs);
    call.signal.addEventListener("abort", abort);
    const predict = this.#predict;
    try {
      return readPrediction(await untilAborted(signal, async () => predict(pair, { signal })));
    } finally {
      clearTimeout(timer);
      call.signal.removeEventListener("abort", abort);
    }
  }

  async languages(): Promise<string[]> {
    return ENGLISH;
  }

  dispose(): void {}
}

/** Calls the service at `url`, which may leave out the final `/predict`. */
export function predictService(url: URL, apiKey: string | undefined): PredictFunction {
  const endpoint = new URL(url);
  endpoint.pathname = endpoint.pathname.replace(/(\/predict)?\/?$/, "/predict");
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return async (pair, { signal }) => {
    // A redirect is not followed: it would send the text somewhere the caller did not name.
    const request = { method: "POST", headers, body: JSON.stringify(pair), redirect: "manual", signal } as const;
    const response = await fetch(endpoint, request).catch((cause) => {
      throw new Error(`cannot reach the service at ${endpoint.host}`, { cause });
    });
    if (!response.ok) {
      await response.body?.cancel();
      throw new Error(`the service answered with HTTP ${response.status}`);
    }
    return response.json().catch(() => Promise.reject(new Error("the service's reply is not JSON")));
  };
}

function readPrediction(reply: unknown): Prediction {
  const fields = isRecord(reply) ? reply : {};
  const [entailment = 0, contradiction = 0, neutral = 0] = LABELS.map((label) => {
    const score = fields[label];
    if (typeof score === "number" && score >= 0 && score <= 1) return score;
    throw new Error(`its reply has no ${label} between 0 and 1`);
  });
  if (entailment + contradiction + neutral > MAX_TOTAL) throw new Error("its probabilities add up to more than 1");
  const { tokens, truncated } = fields;
  return {
    entailment,
    contradiction,
    neutral,
    ...(typeof tokens === "number" && tokens === tokens >>> 0 && { tokens }),
    ...(typeof truncated === "boolean" && { truncated }),
  };
}
