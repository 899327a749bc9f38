// What the test runner asks of a contributor's machine.
import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runProgram, tempFolder } from "../support/veracade.mjs";

/** Runs a folder's tests on a machine with no browser, whose apt-get only leaves a mark. */
async function withoutBrowsers(folder) {
  const programs = tempFolder({ "apt-get": '#!/bin/sh\n: > "$0.ran"\nexit 1\n' });
  chmodSync(join(programs, "apt-get"), 0o755);
  const env = { PATH: programs, CHROMIUM_PATH: "", FIREFOX_PATH: "", NODE_OPTIONS: "--test-only" };
  const outcome = await runProgram(process.execPath, ["scripts/test.mjs", folder], { env });
  return { ...outcome, installed: existsSync(join(programs, "apt-get.ran")) };
}

const skip = process.platform !== "linux" && "elsewhere browsers are also found off the PATH";

test("a folder that needs a browser says what to install, and installs nothing", { skip }, async () => {
  const { status, stderr, installed } = await withoutBrowsers("demo");
  assert.deepEqual([status, installed], [1, false]);
  assert.match(stderr, /the tests need chromium.*CHROMIUM_PATH/);
});

test("a folder that needs no browser does not ask for one", { skip }, async () => {
  const { status, stderr, installed } = await withoutBrowsers("entities");
  assert.deepEqual([status, installed], [0, false], stderr);
});
