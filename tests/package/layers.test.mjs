import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { test } from "node:test";
import { root } from "../support/veracade.mjs";

const LAYERS = ["base", "value", "text", "document", "field", "guard", "cascade", "judge", "jobs", "wasm"];
const src = join(root, "src");
const files = readdirSync(src, { recursive: true }).filter((file) => file.endsWith(".rs") && file !== "lib.rs");

/** The layers that a file names: by `crate::layer`, inside `crate::{…}`, or by enough `super`s to reach the root. */
function layersUsed(file) {
  const code = readFileSync(join(src, file), "utf8").replaceAll(/^\s*\/\/.*$/gm, "");
  const depth = file.split(sep).length - (file.endsWith(`${sep}mod.rs`) ? 1 : 0);
  const paths = new RegExp(`(?:crate::|(?<!super::)(?:super::){${depth}})(\\w+|\\{[^;]*\\})`, "g");
  const names = [...code.matchAll(paths)].flatMap(([, path]) => path.match(/(?<=^|[{,]\s*)\w+/g));
  return names.filter((name) => LAYERS.includes(name));
}

test("every file of the crate is in a layer", () => {
  assert.deepEqual(new Set(files.map((file) => file.split(sep)[0])), new Set(LAYERS));
});

test("no layer uses one that stands on it", () => {
  const uses = files.flatMap((file) => layersUsed(file).map((used) => ({ file, used })));
  assert.ok(uses.some(({ used }) => used === "field"));
  assert.deepEqual(
    uses.filter(({ file, used }) => LAYERS.indexOf(used) > LAYERS.indexOf(file.split(sep)[0])),
    [],
  );
});
