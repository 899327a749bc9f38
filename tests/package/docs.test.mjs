// Runs the manual's samples: every `js` block as a module, and the `npx veracade` lines of every `sh` block. A `text`
// block straight after one is its output. A sample that needs a key, a server or a browser is marked `no-run`.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bin, root, runProgram, tempFolder } from "../support/veracade.mjs";

const BLOCK = /^```(.*)\n([\s\S]*?)^```$(?:\n+```text(?: output)?\n([\s\S]*?)^```$)?/gm;
const CLI = "npx veracade";

/** A user's project: the examples, with the package and the frameworks that it works with installed. */
const project = tempFolder({ "package.json": '{"type": "module"}' });
cpSync(join(root, "examples"), join(project, "examples"), { recursive: true });
mkdirSync(join(project, "node_modules"));
symlinkSync(root, join(project, "node_modules/veracade"), "junction");
for (const name of readdirSync(join(root, "tests/node_modules")).filter((entry) => !entry.startsWith("."))) {
  symlinkSync(join(root, "tests/node_modules", name), join(project, "node_modules", name), "junction");
}

async function runModule(code) {
  const { status, stdout, stderr } = await runProgram(process.execPath, ["--input-type=module", "-e", code], {
    cwd: project,
  });
  assert.equal(status, 0, stderr);
  return stdout;
}

async function runCommands(code, shown) {
  // Exit code 2 is a refusal, which only a sample that shows one may give.
  const allowed = shown?.includes('{"error":') ? [2] : [0, 1];
  let output = "";
  for (const line of code
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((text) => text.includes(CLI))) {
    const command = line.replaceAll(CLI, `"${process.execPath}" "${bin}"`);
    const { status, stdout, stderr } = await runProgram("bash", ["-o", "pipefail", "-c", command], { cwd: project });
    assert.ok(allowed.includes(status), `${line}\n${stderr}`);
    output += stdout;
  }
  return output;
}

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
for (const page of pages.filter((name) => name.endsWith(".md"))) {
  const text = readFileSync(join(root, page), "utf8");
  for (const { 1: kind, 2: code, 3: shown, index } of text.matchAll(BLOCK)) {
    const run = kind === "js" ? runModule : kind === "sh" && code.includes(CLI) && runCommands;
    if (!run) continue;
    test(`${page}:${text.slice(0, index).split("\n").length}`, async () => {
      const output = await run(code, shown);
      if (shown !== undefined) assert.equal(output.trimEnd(), shown.trimEnd());
    });
  }
}
