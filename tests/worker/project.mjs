import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/veracade.mjs";
import { workerProject } from "../support/workerd.mjs";

export const MODEL = join(root, "pkg/dist/model");

/** The wrangler.jsonc of a new project whose script is `script`, a path from the repository's root. */
export function configFor(script, settings = {}) {
  const config = { name: "test", main: "index.js", compatibility_date: "2026-04-01", ...settings };
  const folder = workerProject({
    "index.js": readFileSync(join(root, script)),
    "wrangler.jsonc": JSON.stringify(config),
  });
  return join(folder, "wrangler.jsonc");
}
