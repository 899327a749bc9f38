// Compiles pkg/src to pkg/dist/lib, file for file.
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { distDir, exec, root } from "./support.mjs";

/** @param {{dev: boolean}} options */
export async function run({ dev }) {
  if (!dev) rmSync(join(distDir, "lib"), { recursive: true, force: true });
  const flags = dev ? ["--noCheck", "--declaration", "false"] : [];
  exec(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", "pkg", ...flags]);
  chmodSync(join(distDir, "lib/cli/main.js"), 0o755);
}
