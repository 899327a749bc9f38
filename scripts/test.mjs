#!/usr/bin/env node
// Builds the package and runs every test, installing the npm packages that they need.
//
//   node scripts/test.mjs [FOLDER...]
//
// With folders of tests/ named, it runs only their end-to-end tests, on the build that is there.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { browsersUsedBy, ensureBrowsers } from "./browsers.mjs";
import { BuildError, ensurePackages, exec, main, root } from "./build/support.mjs";

const testsDir = join(root, "tests");

await main(() => {
  const chosen = process.argv.slice(2);
  const files = (chosen.length > 0 ? chosen : readdirSync(testsDir)).flatMap(testFiles);
  if (files.length === 0) throw new BuildError(`there are no tests in ${chosen.join(", ")}`);
  // A folder's tests may launch a browser through a module beside them.
  const modules = [...new Set(files.map((file) => join(root, dirname(file))))].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".mjs"))
      .map((name) => readFileSync(join(folder, name), "utf8")),
  );
  ensureBrowsers(browsersUsedBy(modules.join()));
  ensurePackages(testsDir);
  // Several files need these, and would race to install them.
  if (chosen.length === 0 || chosen.includes("deploy")) ensurePackages(join(testsDir, "deploy/tools"));
  if (chosen.length === 0) {
    exec(process.execPath, ["scripts/build.mjs"]);
    exec("cargo", ["test", "--locked"]);
    exec("cargo", ["test", "--locked", "-p", "veracade-kernels", "-p", "veracade-pack"]);
  }
  exec(process.execPath, ["--test", "--test-reporter=spec", ...files]);
});

/** @param {string} folder */
function testFiles(folder) {
  const isFolder = readdirSync(testsDir, { withFileTypes: true }).some((e) => e.name === folder && e.isDirectory());
  const names = isFolder ? readdirSync(join(testsDir, folder)) : [];
  return names.filter((name) => name.endsWith(".test.mjs")).map((name) => join("tests", folder, name));
}
