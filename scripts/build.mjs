#!/usr/bin/env node
// Builds the npm package into pkg/dist.
//
//   node scripts/build.mjs [--dev] [--if-missing] [STEP...]
//
// With no step named it runs them all. With --dev it compiles incrementally and unoptimised, skips the type check,
// and by default runs only the steps that a change to src/ or pkg/src needs. With --if-missing it does nothing
// if there is a build already.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { BuildError, distDir, ensurePackages, main, root } from "./build/support.mjs";

/** Each is a file in scripts/build/ that exports `run({dev})`. */
const STEPS = ["verifier", "types", "licences", "nli", "onnx", "model", "js"];
const DEV_STEPS = ["verifier", "js"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { dev: { type: "boolean", default: false }, "if-missing": { type: "boolean" } },
});

await main(async () => {
  if (values["if-missing"] && existsSync(join(distDir, "lib/api.d.ts"))) return;
  const unknown = positionals.find((step) => !STEPS.includes(step));
  if (unknown) throw new BuildError(`there is no step "${unknown}"; the steps are ${STEPS.join(", ")}`);
  ensurePackages(root);
  const defaults = values.dev ? DEV_STEPS : STEPS;
  for (const step of positionals.length > 0 ? STEPS.filter((name) => positionals.includes(name)) : defaults) {
    const started = performance.now();
    const { run } = await import(`./build/${step}.mjs`);
    await run({ dev: values.dev });
    console.error(`built ${step} in ${((performance.now() - started) / 1000).toFixed(1)} s`);
  }
});
