import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runProgram } from "../support/veracade.mjs";
import { modulePath, openEngine, packFolder, seededRandom } from "./support.mjs";

const MEGABYTE = 1e6;
const MEBIBYTE = 2 ** 20;

test("the model, tokenizer and module are small enough to serve as static assets", () => {
  const paths = [modulePath, ...readdirSync(packFolder).map((name) => join(packFolder, name))];
  const sizes = paths.map((path) => statSync(path).size);
  assert.ok(Math.max(...sizes) <= 25 * MEBIBYTE);
  // The total is 40.0 MB; the margin is for other compilers.
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 41 * MEGABYTE, String(sizes));
});

test("loading and a 512-token pair fit the memory budgets", async () => {
  const { stdout, stderr } = await runProgram(process.execPath, ["bench/model/first-run.mjs", "veracade"]);
  assert.equal(stderr, "");
  const { wasmBytes, growth } = JSON.parse(stdout);
  assert.ok(wasmBytes > 40 * MEGABYTE && wasmBytes <= 64 * MEGABYTE, `${wasmBytes} bytes of wasm memory`);
  assert.ok(growth <= 160 * MEGABYTE, `the process grew by ${growth} bytes`);
});

test("memory is flat over 2,000 predictions of mixed lengths", async () => {
  const engine = await openEngine();
  const random = seededRandom(1);
  engine.predict("tide ".repeat(600), "High tide.");
  const peak = engine.memoryBytes();
  for (let count = 0; count < 2000; count++) {
    const words = Math.floor(random() * (count % 200 === 0 ? 600 : 8));
    engine.predict("tide ".repeat(words), String(count));
  }
  assert.equal(engine.memoryBytes(), peak);
});
