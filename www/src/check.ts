// Runs a job, waiting for the model only if the job needs it.
import { type Job, runJob } from "./job.js";
import { createVerifier, type Progress, type Verifier, type VerifierOptions } from "./veracade.js";

/** The first prediction waits for the model's download, however slow the line. */
const PREDICTION_TIMEOUT_MS = 3_600_000;

/** It only predicts, so that changing a setting does not load the model again. */
const model = createVerifier();

const MOST_PREDICTIONS = 2000;
/** Most pairs are the same after an edit, and are not read again. */
const predictions = new Map<string, Awaited<ReturnType<Verifier["predict"]>>>();

/** A result, and how long it took, less any wait for the model to load. */
export interface Timed {
  result: unknown;
  milliseconds: number;
}

export interface CheckOptions {
  options: VerifierOptions;
  signal?: AbortSignal;
  onDownload?(progress: Progress): void;
}

export async function check(job: Job, request: object, { options, signal, onDownload }: CheckOptions): Promise<Timed> {
  let loadingMs = 0;
  const predict = async (pair: { premise: string; hypothesis: string }) => {
    const key = JSON.stringify([pair.premise, pair.hypothesis]);
    const known = predictions.get(key);
    if (known) return known;
    const started = performance.now();
    await (await model).loadModel({ signal, onProgress: onDownload });
    loadingMs += performance.now() - started;
    const prediction = await (await model).predict(pair, { signal });
    if (predictions.size >= MOST_PREDICTIONS) predictions.clear();
    predictions.set(key, prediction);
    return prediction;
  };
  const verifier = await createVerifier({ nli: { predict, timeout_ms: PREDICTION_TIMEOUT_MS }, ...options });
  try {
    const started = performance.now();
    const result = await runJob(job, verifier, request, { signal });
    return { result, milliseconds: performance.now() - started - loadingMs };
  } finally {
    verifier.dispose();
  }
}
