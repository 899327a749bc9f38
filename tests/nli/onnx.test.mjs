import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { loadOnnx } from "../../pkg/dist/lib/entries/node-onnx.js";
import { createVerifier, tempFolder } from "../support/veracade.mjs";
import { TOKENIZER } from "./tiny-model.mjs";

// Just enough Protocol Buffers to write an ONNX file. Field numbers are those of onnx.proto.
const varint = (value) => (value < 128 ? [value] : [(value % 128) | 128, ...varint(value >> 7)]);
const number = (field, value) => Buffer.of(...varint(field << 3), ...varint(value));
function bytes(field, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.of(...varint((field << 3) | 2), ...varint(body.length)), body]);
}
const [FLOAT, INT64] = [1, 7];
const node = (op, inputs, output) => bytes(1, ...inputs.map((name) => bytes(1, name)), bytes(2, output), bytes(4, op));
const constant = (name, type, shape, values) =>
  bytes(5, ...shape.map((size) => number(1, size)), number(2, type), bytes(8, name), bytes(9, values.buffer));
const port = (field, name, type) => bytes(field, bytes(1, name), bytes(2, bytes(1, number(1, type))));

/** A classifier whose logits count the tokens "yes" and "no", and are 0 for the third label. */
function countingModel(input = "input_ids") {
  const { vocab } = TOKENIZER.model;
  const votes = Float32Array.from(vocab.flatMap(([piece]) => [piece === "▁yes", piece === "▁no", 0]));
  const graph = [
    node("Gather", ["votes", input], "rows"),
    node("ReduceSum", ["rows", "axes"], "logits"),
    constant("votes", FLOAT, [vocab.length, 3], votes),
    constant("axes", INT64, [1], BigInt64Array.of(1n)),
    port(11, input, INT64),
    port(12, "logits", FLOAT),
  ];
  return Buffer.concat([number(1, 8), bytes(7, ...graph), bytes(8, number(2, 17))]);
}

const options = {
  model: countingModel(),
  tokenizer: Buffer.from(JSON.stringify(TOKENIZER)),
  config: { id2label: { 0: "contradiction", 1: "entailment", 2: "neutral" } },
  max_tokens: 10,
};
const model = await loadOnnx(options);

test("a verifier runs an ONNX model from its files, with the config's label order", async () => {
  const files = { model: options.model, tokenizer: options.tokenizer, config: JSON.stringify(options.config) };
  const folder = tempFolder(files);
  const { predict } = await loadOnnx(Object.fromEntries(Object.keys(files).map((name) => [name, join(folder, name)])));
  const verifier = await createVerifier({ nli: { predict } });
  const { entailment, contradiction } = await verifier.predict({ premise: "no yes", hypothesis: "no" });
  const sum = Math.E + Math.E ** 2 + 1;
  assert.ok(Math.abs(entailment - Math.E ** 2 / sum) < 1e-6 && Math.abs(contradiction - Math.E / sum) < 1e-6);
});

test("only the premise is shortened", () => {
  const fitting = model.predict({ premise: "yes yes yes yes yes", hypothesis: "no no" });
  assert.deepEqual([fitting.tokens, fitting.truncated], [10, false]);
  assert.deepEqual(model.predict({ premise: "yes ".repeat(50), hypothesis: "no no" }), { ...fitting, truncated: true });
  assert.throws(() => model.predict({ premise: "yes", hypothesis: "no ".repeat(7) }), { code: "limit_exceeded" });
});

const REFUSED = [
  [
    "a file that is not ONNX",
    { model: Buffer.from("<!doctype html>") },
    /^model cannot be used: it is not an ONNX file/,
  ],
  ["a model of images", { model: countingModel("pixel_values") }, /"pixel_values" is none of input_ids/],
  ["a missing tokenizer", { tokenizer: join(tempFolder(), "absent.json") }, /^tokenizer cannot be used/],
  ["too few labels", { config: { id2label: ["entailment", "not_entailment"] } }, /3 scores, but id2label has 2/],
  ["an unknown option", { labels: [] }, /^labels: unknown option/],
];

for (const [fault, changed, message] of REFUSED) {
  test(`${fault} is refused on loading`, async () => {
    await assert.rejects(loadOnnx({ ...options, ...changed }), { name: "VeracadeError", message });
  });
}
