#!/usr/bin/env node
// Builds the npm package into pkg/dist.
//
//   node scripts/build.mjs [--dev] [STEP...]
//
// With no step named it runs them all. With --dev it compiles incrementally and unoptimised, skips the type check,
// and by default runs only the steps that a change to src/ or pkg/src needs.
import { parseArgs } from "node:util";
import { BuildError } from "./build/support.mjs";

/** Each is a file in scripts/build/ that exports `run({dev})`. */
const STEPS = ["verifier", "types", "js"];
const DEV_STEPS = ["verifier", "js"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { dev: { type: "boolean", default: false } },
});

try {
  const unknown = positionals.find((step) => !STEPS.includes(step));
  if (unknown) throw new BuildError(`there is no step "${unknown}"; the steps are ${STEPS.join(", ")}`);
  const defaults = values.dev ? DEV_STEPS : STEPS;
  for (const step of positionals.length > 0 ? STEPS.filter((name) => positionals.includes(name)) : defaults) {
    const started = performance.now();
    const { run } = await import(`./build/${step}.mjs`);
    await run({ dev: values.dev });
    console.error(`built ${step} in ${((performance.now() - started) / 1000).toFixed(1)} s`);
  }
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(`build failed: ${error.message}`);
  process.exitCode = 1;
}
