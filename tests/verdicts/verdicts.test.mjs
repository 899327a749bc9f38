// A snapshot is what Veracade says today, mistakes included. Each line's label tells a gain from a loss.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";
import { hashOf, LABELS, readScores } from "./scores.mjs";
import { JOB_NAMES, snapshotFile, takeSnapshot } from "./snapshot.mjs";

const UPDATE = "node tests/verdicts/update.mjs";
const SAMPLE_SIZE = 6;
/** Allows for processors that round differently. */
const TOLERANCE = 0.005;
const scores = readScores();

/** A job's snapshot from the recorded scores, and the pairs that it asked for. */
async function replay(job) {
  const pairs = [];
  const text = await takeSnapshot(job, (pair) => {
    pairs.push(pair);
    return scores.get(hashOf(pair));
  });
  return { text, pairs };
}

const replays = new Map();
for (const job of JOB_NAMES) replays.set(job, await replay(job));

function linesOnlyIn(lines, others, mark) {
  return lines.filter((line) => !others.includes(line)).map((line) => `${mark} ${line}`);
}

for (const [job, { text, pairs }] of replays) {
  test(`the verdicts of ${job} are those of its snapshot`, () => {
    const missing = pairs.find((pair) => !scores.has(hashOf(pair)));
    assert.ok(!missing, `No score is recorded for ${JSON.stringify(missing)}. Run: ${UPDATE}`);

    const [before, after] = [readFileSync(snapshotFile(job), "utf8"), text].map((lines) => lines.match(/.+/g));
    const changes = [...linesOnlyIn(before, after, "-"), ...linesOnlyIn(after, before, "+")];
    assert.ok(before.join() === after.join(), [...changes, `If the change is meant, run: ${UPDATE}`].join("\n"));
  });
}

test("the recorded scores are the bundled model's", async () => {
  const asked = new Map([...replays.values()].flatMap(({ pairs }) => pairs.map((pair) => [hashOf(pair), pair])));
  // Any model is sure of an easy pair, so those that this one was least sure of tell models apart best.
  const certainty = (hash) => Math.max(...LABELS.map((label) => scores.get(hash)[label]));
  const hashes = [...asked.keys()].filter((hash) => scores.has(hash));
  const sample = hashes.sort((a, b) => certainty(a) - certainty(b)).slice(0, SAMPLE_SIZE);
  assert.equal(sample.length, SAMPLE_SIZE, `Too few scores are recorded. Run: ${UPDATE}`);

  const model = await createVerifier();
  for (const hash of sample) {
    const [recorded, actual] = [scores.get(hash), await model.predict(asked.get(hash))];
    const close = LABELS.every((label) => Math.abs(actual[label] - recorded[label]) <= TOLERANCE);
    assert.ok(
      close && actual.tokens === recorded.tokens,
      `${hash} is recorded as ${JSON.stringify(recorded)}, but is ${JSON.stringify(actual)}. Run: ${UPDATE} --rescore`,
    );
  }
});
