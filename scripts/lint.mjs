#!/usr/bin/env node
// Checks formatting, lints and types. It needs a build, for the generated types.
import { join } from "node:path";
import { exec, main, root } from "./build/support.mjs";
import { settings } from "./build/wasm.mjs";

/** Every folder with a tsconfig.json. */
const TYPESCRIPT_PROJECTS = ["bench", "pkg", "scripts", "www", "www/offline"];
const MODEL_CRATES = ["abi", "kernels", "nli", "onnx", "pack"].flatMap((name) => ["-p", `veracade-${name}`]);
const DENY_WARNINGS = ["--", "--deny", "warnings"];

/**
 * @param {string} path
 * @param {string[]} args
 */
const runTool = (path, args) => exec(process.execPath, [join(root, "node_modules", path), ...args]);

await main(() => {
  exec("cargo", ["fmt", "--all", "--check"]);
  runTool("@biomejs/biome/bin/biome", ["check", "--error-on-warnings"]);
  for (const project of TYPESCRIPT_PROJECTS) runTool("typescript/bin/tsc", ["-p", project, "--noEmit"]);
  exec("cargo", ["clippy", "--locked", "--all-targets", "--all-features", ...DENY_WARNINGS]);
  exec("cargo", ["clippy", "--locked", "--target", settings.target, ...DENY_WARNINGS]);
  exec(
    "cargo",
    ["clippy", "--locked", ...MODEL_CRATES, "--all-targets", "--target", settings.target, ...DENY_WARNINGS],
    {
      env: { CARGO_ENCODED_RUSTFLAGS: settings.modules.nli.rustflags.join("\x1f") },
    },
  );
});
