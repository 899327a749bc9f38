// The built package, as tests use it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export * from "../../pkg/dist/lib/entries/node.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
export const bin = join(root, manifest.bin.veracade);

/** The environment without the settings that would turn on a judge or change the output. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(VERACADE_(?!CACHE)|NODE_TEST_|FORCE_COLOR|COLUMNS)/.test(name)),
);

/** Runs a program to its end, without blocking a server in the test's own process. */
export async function runProgram(program, args, { input = "", cwd = root, env = {} } = {}) {
  const child = spawn(program, args, { cwd, env: { ...cleanEnv, ...env } });
  // A program that refuses its flags never reads its input.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}

/** Runs `veracade ARGS`, and gives `{status, stdout, stderr}`. */
export function runCli(args, options) {
  return runProgram(process.execPath, [bin, ...args], options);
}

/** A new folder holding `files` (path: content). It is removed when the process ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "veracade-test-"));
  temporary.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

const temporary = [];
process.on("exit", () => {
  for (const folder of temporary) rmSync(folder, { recursive: true, force: true });
});
