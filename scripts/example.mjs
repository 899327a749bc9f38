#!/usr/bin/env node
// Verifies the entities example with the built CLI.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { distDir, root } from "./build/support.mjs";

const EXAMPLE = "examples/entities.json";

console.error(`\n$ veracade entities ${EXAMPLE}`);
const args = [join(distDir, "lib/cli/main.js"), "entities", EXAMPLE, "--format", "text"];
const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" });
// The example has faults on purpose, so the CLI's "something did not pass" is success here.
process.exitCode = status === 0 || status === 1 ? 0 : 1;
