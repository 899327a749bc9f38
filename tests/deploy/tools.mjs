// The packages in tools/, which only these tests need.
import { createRequire } from "node:module";
import { join } from "node:path";
import { ensurePackages } from "../../scripts/build/support.mjs";
import { root } from "../support/veracade.mjs";

export const tools = join(root, "tests/deploy/tools");
export const requireTool = createRequire(join(tools, "package.json"));

ensurePackages(tools);
