// Rewrites the snapshots and the recorded scores from the build that is there.
//
//   node tests/verdicts/update.mjs [--rescore]
//
// The model runs only on pairs that are not recorded, or with --rescore on every pair. Unused scores are dropped.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createVerifier } from "../support/veracade.mjs";
import { hashOf, readScores, rounded, writeScores } from "./scores.mjs";
import { JOB_NAMES, snapshotFile, takeSnapshot } from "./snapshot.mjs";

const { values } = parseArgs({ options: { rescore: { type: "boolean" } } });
const recorded = values.rescore ? new Map() : readScores();
const used = new Map();
const model = await createVerifier();
let failure;

async function predict(pair) {
  const hash = hashOf(pair);
  try {
    if (!used.has(hash)) used.set(hash, recorded.get(hash) ?? rounded(await model.predict(pair)));
  } catch (error) {
    // A verifier carries on without a model that fails, and those verdicts must not be kept.
    failure ??= error;
  }
  return used.get(hash);
}

const snapshots = new Map();
for (const job of JOB_NAMES) snapshots.set(job, await takeSnapshot(job, predict));
if (failure) throw failure;

for (const [job, text] of snapshots) writeFileSync(snapshotFile(job), text);
writeScores(used);
const kept = [...used.keys()].filter((hash) => recorded.has(hash)).length;
console.log(`Scores: ${kept} kept, ${used.size - kept} new, ${recorded.size - kept} dropped.`);
console.log("Read what changed: git diff tests/verdicts/snapshots");
