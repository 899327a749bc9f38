// Paths and process helpers that the build steps share.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The repository's root. */
export const root = fileURLToPath(new URL("../..", import.meta.url));
/** What the package ships. */
export const distDir = join(root, "pkg/dist");
/** TypeScript that the build writes. */
export const generatedDir = join(root, "pkg/src/generated");
/** Downloads and tools that outlive a checkout. */
export const cacheDir = resolve(process.env.VERACADE_CACHE || join(homedir(), ".cache/veracade"));
/** Cargo's output. */
export const targetDir = resolve(root, process.env.CARGO_TARGET_DIR || "target");

/** A failure that its message explains without a stack trace. */
export class BuildError extends Error {}

/** @type {Record<string, string>} */
const INSTALL_HINTS = { cargo: "install Rust from https://rustup.rs", rustc: "install Rust from https://rustup.rs" };

/**
 * Runs a program, by default in the repository's root.
 * @param {string} program
 * @param {string[]} args
 * @param {{env?: Record<string, string>, capture?: boolean, cwd?: string}} [options]
 * @returns {string} its output, with `capture`
 */
export function exec(program, args, { env = {}, capture = false, cwd = root } = {}) {
  const { error, status, stdout } = spawnSync(program, args, {
    cwd,
    // On Windows npm is a batch file.
    shell: process.platform === "win32" && program === "npm",
    env: { ...process.env, ...env },
    // Standard output is left to npm, which prints `npm pack --json` there.
    stdio: ["ignore", capture ? "pipe" : 2, "inherit"],
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw new BuildError(`cannot run ${program}: ${INSTALL_HINTS[program] ?? error.message}`);
  if (status !== 0) throw new BuildError(`${program} ${args.join(" ")} failed`);
  return stdout ?? "";
}

/**
 * Writes a file, with its folder. An unchanged file keeps its time, so that incremental tools skip it.
 * @param {string} path
 * @param {string} text
 */
export function write(path, text) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * Copies a file so that a build running beside this one never sees half of it.
 * @param {string} from
 * @param {string} to
 */
export function copyAtomically(from, to) {
  mkdirSync(dirname(to), { recursive: true });
  const staged = `${to}.${process.pid}`;
  copyFileSync(from, staged);
  renameSync(staged, to);
}

/**
 * Installs the locked npm packages of a folder, if any that it names is missing.
 * @param {string} folder
 */
export function ensurePackages(folder) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  if (names.every((name) => existsSync(join(folder, "node_modules", name)))) return;
  exec("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: folder });
}

/**
 * Runs a script's work. A `BuildError` ends it with its message alone.
 * @param {() => void | Promise<void>} work
 */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    console.error(`failed: ${error.message}`);
    process.exitCode = 1;
  }
}
