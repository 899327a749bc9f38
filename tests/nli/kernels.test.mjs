// `cargo test` runs the kernels' tests on the host's SIMD. This runs the same tests on WebAssembly's, which is what ships.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { settings } from "../../scripts/build/wasm.mjs";
import { runProgram } from "../support/veracade.mjs";

test("the kernels match their plain references as WebAssembly", async () => {
  const build = "test --locked --lib --no-run --message-format=json -p veracade-kernels".split(" ");
  const optimised = ["--config", "profile.test.package.veracade-kernels.opt-level=3"];
  const env = { CARGO_ENCODED_RUSTFLAGS: settings.modules.nli.rustflags.join("\x1f") };
  const { status, stdout, stderr } = await runProgram("cargo", [...build, ...optimised, "--target", settings.target], {
    env,
  });
  assert.equal(status, 0, stderr);
  const artefacts = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { instance } = await WebAssembly.instantiate(
    readFileSync(artefacts.find((item) => item.executable).executable),
  );
  // This target cannot print. A failed test traps, and the stack trace names it.
  Error.stackTraceLimit = 30;
  assert.equal(instance.exports.main(0, 0), 0);
});
