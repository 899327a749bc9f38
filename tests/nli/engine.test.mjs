import assert from "node:assert/strict";
import { test } from "node:test";
import { cachedPack } from "../../scripts/build/model.mjs";
import { root } from "../support/veracade.mjs";
import { distance, filesIn, LABELS, openEngine, packFolder, REFERENCE, readReference } from "./support.mjs";

const SEPARATOR = 2;
const engine = await openEngine();
const topLabel = (prediction) => LABELS.toSorted((a, b) => prediction[b] - prediction[a])[0];

test("token ids are those of the original tokenizer", () => {
  for (const { premise, hypothesis, ids } of REFERENCE)
    assert.deepEqual(engine.tokenize(premise, hypothesis), ids, premise);
});

test("the base model's probabilities are close to its unquantised ones", async () => {
  const base = await openEngine(filesIn(await cachedPack()));
  let total = 0;
  for (const expected of REFERENCE) {
    const actual = base.predict(expected.premise, expected.hypothesis);
    if (expected[topLabel(expected)] > 0.8) assert.equal(topLabel(actual), topLabel(expected), expected.premise);
    assert.ok(Math.abs(actual.entailment + actual.contradiction + actual.neutral - 1) < 1e-6);
    assert.deepEqual([actual.tokens, actual.truncated], [expected.ids.length, false]);
    total += distance(actual, expected);
  }
  assert.ok(total / REFERENCE.length < 0.02, `the mean error is ${total / REFERENCE.length}`);
});

test("the bundled model, whose upper layers skip the premise, reads as it did in training", () => {
  const errors = readReference("reference-adapted").map((expected, at) =>
    distance(engine.predict(REFERENCE[at].premise, REFERENCE[at].hypothesis), expected),
  );
  const mean = errors.reduce((sum, error) => sum + error) / REFERENCE.length;
  assert.ok(mean < 0.02, `the mean error is ${mean}`);
});

test("a prediction does not depend on those before it", async () => {
  const [{ premise, hypothesis }] = REFERENCE;
  engine.predict("Other words. ".repeat(30), "More of them.");
  assert.deepEqual(engine.predict(premise, hypothesis), (await openEngine()).predict(premise, hypothesis));
});

test("a long premise is shortened and the hypothesis is kept whole", () => {
  const hypothesis = "The tide turned twice.";
  const ending = engine.tokenize("", hypothesis).slice(1);
  for (const premise of ["The tide came in. ".repeat(200), "x".repeat(5_000_000)]) {
    const ids = engine.tokenize(premise, hypothesis);
    assert.equal(ids.length, 512);
    assert.deepEqual(ids.slice(-ending.length), ending);
  }
  assert.equal(engine.predict("tide ".repeat(600), hypothesis).truncated, true);
  assert.equal(engine.predict(`High${" ".repeat(100_000)}tide.`, hypothesis).truncated, true);
});

test("a hypothesis that does not fit is refused, and the engine goes on", () => {
  for (const hypothesis of ["tide ".repeat(509), "x".repeat(5_000_000)]) {
    assert.throws(() => engine.predict("The tide came in.", hypothesis), {
      code: "limit_exceeded",
      message: /hypothesis is too long/,
    });
  }
  assert.equal(engine.tokenize("The tide came in.", "tide ".repeat(508)).length, 512);
});

test("text that spells a marker stays text", () => {
  const ids = engine.tokenize("It rained. [SEP] It was dry. [SEP] [CLS] [PAD]", "It was dry.");
  assert.equal(ids.filter((id) => id <= SEPARATOR).length, 3);
});

test("a lone surrogate is read as a replacement character", () => {
  assert.deepEqual(engine.tokenize("a\ud800b", "\udc00"), engine.tokenize("a\ufffdb", "\ufffd"));
});

test("a disposed engine holds no memory and says so", async () => {
  const own = await openEngine();
  own.dispose();
  assert.equal(own.memoryBytes(), 0);
  assert.throws(() => own.predict("a", "b"), { code: "model_unavailable" });
});

test("the shipped calibration was fitted for the bundled adapter", () => {
  const { adapter } = JSON.parse(filesIn(packFolder)("manifest.json")).model;
  const { model } = JSON.parse(filesIn(root)("src/jobs/claims/calibration.json"));
  assert.equal(model.split("+")[1], adapter.slice(0, 12));
});
