// Packs of version 2, against the original models in PyTorch.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runCli, tempFolder } from "../support/veracade.mjs";
import { encoderPack, robertaPack } from "./hub-packs.mjs";
import { distance, filesIn, openEngine, readReference } from "./support.mjs";
import { tinyModel } from "./tiny-model.mjs";

const encoderFolder = await encoderPack();
const encoder = await openEngine(filesIn(encoderFolder), { kind: "encoder" });

function assertAgrees(engine, reference, tolerance) {
  for (const expected of readReference(reference)) {
    const { premise, hypothesis, ids } = expected;
    assert.deepEqual(engine.tokenize(premise, hypothesis), ids, premise);
    const error = distance(engine.predict(premise, hypothesis), expected);
    assert.ok(error < tolerance, `${premise}: ${error}`);
  }
}

function cosine(vectors, row, expected) {
  const dot = expected.reduce((sum, value, column) => sum + value * vectors[row * expected.length + column], 0);
  return dot / Math.hypot(...expected);
}

test("a RoBERTa classifier has the original's token ids and probabilities", async () => {
  assertAgrees(await openEngine(filesIn(await robertaPack())), "reference-roberta", 0.05);
});

test("a BERT classifier does, with its word pieces and token types", async () => {
  const out = tempFolder();
  await runCli(["model", "pack", tempFolder(tinyModel({ isBert: true })), "--out", out]);
  assertAgrees(await openEngine(filesIn(out)), "reference-tiny-bert", 0.005);
});

test("--model takes a RoBERTa pack", async () => {
  const input = JSON.stringify({ premise: "The ferry sails at dawn.", hypothesis: "The ferry never sails." });
  const { stdout } = await runCli(["predict", "--model", await robertaPack()], { input });
  assert.ok(JSON.parse(stdout).contradiction > 0.9, stdout);
});

test("the encoder has the original's token ids and vectors", () => {
  for (const { text, ids, whole, middle } of readReference("reference-encoder")) {
    const { vectors, ...actual } = encoder.encode(text);
    assert.deepEqual(actual.ids, ids, text);
    const cosines = [cosine(vectors, 0, whole), cosine(vectors, 1 + (ids.length >> 1), middle)];
    assert.ok(
      cosines.every((value) => value > 0.99 && value < 1.0001),
      `${text}: ${cosines}`,
    );
  }
});

test("the encoder's tokens point into the text as it was given", () => {
  const text = "  Ｆｅｒｒｙ cafe\u0301\n港口";
  const words = encoder.encode(text).spans.map(([start, end]) => Buffer.from(text).subarray(start, end).toString());
  assert.equal(words.join(""), "Ｆｅｒｒｙcafe\u0301港口");
  assert.ok(words.includes("cafe\u0301"), String(words));
});

test("the encoder reads all of a text that is longer than its positions, and an empty one", () => {
  const { ids, vectors } = encoder.encode("boat ".repeat(520));
  assert.deepEqual([ids.length, vectors.length], [520, 521 * 384]);
  assert.deepEqual(encoder.encode(" "), { ids: [], spans: [], vectors: new Float32Array(384) });
});

test("the encoder's pack fits in 70 MB, and has its card's languages", () => {
  const size = readdirSync(encoderFolder).reduce((sum, name) => sum + statSync(join(encoderFolder, name)).size, 0);
  assert.ok(size <= 70e6, `${size} bytes`);
  const { version, kind, languages } = JSON.parse(readFileSync(join(encoderFolder, "manifest.json"), "utf8"));
  assert.deepEqual([version, kind], [2, "encoder"]);
  assert.ok(["en", "de", "zh"].every((language) => languages.includes(language)));
});

test("a pack of the wrong kind is refused, with where it belongs", async () => {
  await assert.rejects(openEngine(filesIn(encoderFolder)), /is an encoder, not an NLI model; give it as the encoder/);
  await assert.rejects(openEngine(undefined, { kind: "encoder" }), /is an NLI model, not an encoder/);
});
