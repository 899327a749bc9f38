import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, runProgram, tempFolder } from "../support/veracade.mjs";
import { propertyOf, TIER_TWO } from "./fixtures.mjs";

test("an install from the repository's git URL builds itself and runs both tiers", async () => {
  const app = tempFolder({ "package.json": "{}", "request.json": JSON.stringify(TIER_TWO) });
  // The checkout's compiled crates are shared, to save minutes. What is installed is the last commit.
  const env = {
    CARGO_TARGET_DIR: resolve(root, process.env.CARGO_TARGET_DIR ?? "target"),
    npm_config_allow_git: "all",
  };
  const url = `git+${pathToFileURL(resolve(root))}`;
  const install = await runProgram("npm", ["install", url, "--prefer-offline", "--no-audit"], { cwd: app, env });
  assert.equal(install.status, 0, install.stderr);

  const { stdout } = await runProgram(join(app, "node_modules/.bin/veracade"), ["entities", "request.json"], {
    cwd: app,
  });
  const result = JSON.parse(stdout);
  assert.deepEqual([result.entities[0].tier, propertyOf(result).tier, result.passed], [1, 2, true]);
});
