#!/usr/bin/env node
// Measures the build in pkg/dist, and prints Markdown tables.
//
//   npm run bench [-- PART...]
//
// A part is one of MODEL_PARTS, "load", "jobs", or one job. With none named, all but "onnx" run.
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { BuildError, distDir, main } from "../scripts/build/support.mjs";
import { ensurePeer } from "./peer/setup.mjs";

/** Each is a file in bench/model/ that exports `run()`. */
const MODEL_PARTS = ["footprint", "speed", "profile", "onnx"];
const DEFAULT_PARTS = ["footprint", "speed", "profile", "load", "jobs"];

await main(async () => {
  if (!existsSync(join(distDir, "lib"))) throw new BuildError("there is no build to measure: run npm run build");
  const { JOBS, run: runJobs } = await import("./jobs.mjs");
  const parts = process.argv.length > 2 ? process.argv.slice(2) : DEFAULT_PARTS;
  const known = [...MODEL_PARTS, "load", "jobs", ...JOBS];
  const unknown = parts.find((part) => !known.includes(part));
  if (unknown) throw new BuildError(`there is no part "${unknown}"; the parts are ${known.join(", ")}`);

  console.log(`Node ${process.version} on ${cpus()[0]?.model}. Times are medians, unless a table says otherwise.`);
  for (const part of MODEL_PARTS.filter((name) => parts.includes(name))) {
    if (part !== "profile") await ensurePeer();
    await (await import(`./model/${part}.mjs`)).run();
  }
  if (parts.includes("load")) await (await import("./load.mjs")).run();
  const jobs = JOBS.filter((job) => parts.includes("jobs") || parts.includes(job));
  if (jobs.length > 0) await runJobs(jobs);
});
