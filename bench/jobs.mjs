// Times each job without the model, on an input and on one ten times its size. A file in bench/jobs/ lists a job's
// cases as its default export.
import { readdirSync } from "node:fs";
import { createVerifier } from "../pkg/dist/lib/entries/node.js";
import { interleave, megabytes, milliseconds, printTable, times } from "./measure.mjs";

/**
 * @typedef {object} JobCase
 * @property {string} name what the input is at scale 1
 * @property {string} method the verifier's method
 * @property {(scale: number) => unknown} request the request at scale 1 or 10, or a list to send one by one
 * @property {import("../pkg/dist/lib/entries/node.js").VerifierOptions} [options]
 */

const SCALES = [1, 10];
/** Other load on the machine only adds time, and would swamp a ratio of two medians. */
const PLAN = { rounds: 5, warmUp: 1, choose: (/** @type {number[]} */ all) => Math.min(...all) };

/** The files of bench/jobs/, without their extension. */
export const JOBS = readdirSync(new URL("jobs", import.meta.url))
  .map((file) => file.replace(/\.mjs$/, ""))
  .sort();

/** @param {string[]} jobs */
export async function run(jobs) {
  const rows = [["Job", "Input", "Time", "At 10×", "Growth", "Memory", "At 10×"]];
  for (const job of jobs) {
    /** @type {{default: JobCase[]}} */
    const { default: cases } = await import(`./jobs/${job}.mjs`);
    for (const jobCase of cases) rows.push([job, jobCase.name, ...(await measure(jobCase))]);
  }
  printTable("Jobs, with Tier 2 off: the fastest of five runs", rows);
}

/** @param {JobCase} jobCase */
async function measure({ method, request, options }) {
  /** @type {any[]} */
  const verifiers = await Promise.all(SCALES.map(() => createVerifier({ nli: false, ...options })));
  const requests = SCALES.map((scale) => request(scale));
  const tasks = verifiers.map((verifier, index) => async () => {
    for (const one of [requests[index]].flat()) await verifier[method](one);
  });
  const [small, large] = await interleave(tasks, PLAN);
  const memory = verifiers.map((verifier) => megabytes(verifier.memoryBytes));
  for (const verifier of verifiers) verifier.dispose();
  return [milliseconds(small), milliseconds(large), times(large / small), ...memory];
}
