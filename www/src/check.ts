// Runs a job twice: at once with Tier 1 alone, then with the upper tiers as the model arrives.
import { type Job, runJob } from "./job.js";
import { createVerifier, type Progress, type VerifierOptions } from "./veracade.js";

/** The first prediction waits for the model's download, however slow the line. */
const PREDICTION_TIMEOUT_MS = 3_600_000;

/** It only predicts, so that changing a setting does not load the model again. */
const model = createVerifier();

/** A result, and how long it took, less any wait for the model to load. */
export interface Timed {
  result: unknown;
  milliseconds: number;
}

export interface CheckOptions {
  options: VerifierOptions;
  signal: AbortSignal;
  onFirstResult(first: Timed): void;
  onDownload(progress: Progress): void;
}

export async function check(
  job: Job,
  request: object,
  { options, signal, onFirstResult, onDownload }: CheckOptions,
): Promise<Timed> {
  let loadingMs = 0;
  const run = async (settings: VerifierOptions): Promise<Timed> => {
    const verifier = await createVerifier(settings);
    try {
      const started = performance.now();
      const result = await runJob(job, verifier, request, { signal });
      return { result, milliseconds: performance.now() - started - loadingMs };
    } finally {
      verifier.dispose();
    }
  };
  const predict = async (pair: { premise: string; hypothesis: string }) => {
    const started = performance.now();
    await (await model).loadModel({ signal, onProgress: onDownload });
    loadingMs += performance.now() - started;
    return (await model).predict(pair, { signal });
  };
  onFirstResult(await run({ ...options, nli: false, judge: false }));
  return run({ ...options, nli: { predict, timeout_ms: PREDICTION_TIMEOUT_MS } });
}
