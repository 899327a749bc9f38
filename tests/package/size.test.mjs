// These hold for the optimised build, not for `--dev`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { root } from "../support/veracade.mjs";

const MAX_GZIPPED_BYTES = 1_600_000;
const wasm = readFileSync(join(root, "pkg/dist/verifier.wasm"));

test("the verifier module is at most 1.6 MB gzipped", (t) => {
  const { length } = gzipSync(wasm, { level: 9 });
  t.diagnostic(`${wasm.length} bytes, ${length} gzipped`);
  assert.ok(length <= MAX_GZIPPED_BYTES, `${length} bytes`);
});

test("the verifier module needs no SIMD", () => {
  const [features] = WebAssembly.Module.customSections(new WebAssembly.Module(wasm), "target_features");
  assert.match(Buffer.from(features).toString(), /sign-ext/);
  assert.doesNotMatch(Buffer.from(features).toString(), /simd/);
});

test("the verifier module does not name the builder's home folder", () => {
  assert.ok(!wasm.includes(join(homedir(), ".cargo")));
});
