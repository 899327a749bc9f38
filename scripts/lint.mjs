#!/usr/bin/env node
// Checks formatting, lints and types. It needs a build, for the generated types.
import { join } from "node:path";
import { cacheDir, exec, main, root, targetDir } from "./build/support.mjs";
import { settings } from "./build/wasm.mjs";

/** Every folder with a tsconfig.json. */
const TYPESCRIPT_PROJECTS = ["bench", "pkg", "scripts", "www", "www/offline"];
const MODEL_CRATES = ["abi", "kernels", "nli", "onnx", "pack"].flatMap((name) => ["-p", `veracade-${name}`]);
const FUZZ_CRATE = ["--manifest-path", "fuzz/Cargo.toml"];
const DENY_WARNINGS = ["--", "--deny", "warnings"];
const TYPED_PYTHON = ["train", "bench/peer"];

/**
 * @param {string} path
 * @param {string[]} args
 */
const runTool = (path, args) => exec(process.execPath, [join(root, "node_modules", path), ...args]);

function lintPython() {
  const environment = join(cacheDir, "lint");
  /** @param {string[]} args */
  const runModule = (...args) => exec(join(environment, "bin/python"), ["-m", ...args]);
  exec("python3", ["-m", "venv", environment]);
  runModule("pip", "install", "--quiet", "--disable-pip-version-check", "-r", "scripts/lint-requirements.txt");
  runModule("ruff", "format", "--check", "--no-cache", "--exclude", "*.md");
  runModule("ruff", "check", "--no-cache");
  // PyTorch is too large to install for its types.
  runModule("mypy", "--strict", "--ignore-missing-imports", "--cache-dir", join(environment, "cache"), ...TYPED_PYTHON);
}

await main(() => {
  lintPython();
  exec("cargo", ["fmt", "--all", "--check"]);
  exec("cargo", ["fmt", ...FUZZ_CRATE, "--check"]);
  runTool("@biomejs/biome/bin/biome", ["check", "--error-on-warnings"]);
  for (const project of TYPESCRIPT_PROJECTS) runTool("typescript/bin/tsc", ["-p", project, "--noEmit"]);
  exec("cargo", ["clippy", "--locked", "--all-targets", "--all-features", ...DENY_WARNINGS]);
  // Lints need no libFuzzer, which would take a C++ compiler.
  exec("cargo", ["clippy", ...FUZZ_CRATE, "--no-default-features", "--target-dir", targetDir, ...DENY_WARNINGS]);
  exec("cargo", ["clippy", "--locked", "--target", settings.target, ...DENY_WARNINGS]);
  exec(
    "cargo",
    ["clippy", "--locked", ...MODEL_CRATES, "--all-targets", "--target", settings.target, ...DENY_WARNINGS],
    {
      env: { CARGO_ENCODED_RUSTFLAGS: settings.modules.nli.rustflags.join("\x1f") },
    },
  );
});
