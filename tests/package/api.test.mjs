// What has been released must keep working. To record additions: UPDATE_API=1 node --test tests/package/api.test.mjs
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { COMMANDS } from "../../pkg/dist/lib/cli/commands/index.js";
import { definitions, jobSchemas } from "../../pkg/dist/lib/generated/schemas.js";
import { openApiDocument } from "../../pkg/dist/lib/http/openapi.js";
import { ROUTES } from "../../pkg/dist/lib/http/routes.js";
import { createVerifier, manifest, root } from "../support/veracade.mjs";

const SNAPSHOT = new URL("api.snapshot.txt", import.meta.url);

/** The path of every field in a schema, and every value of its enumerations. */
function* fieldsOf(schema, path, entered = []) {
  if (typeof schema !== "object") return;
  const name = schema.$ref?.split("/").at(-1);
  if (name && !entered.includes(name)) yield* fieldsOf(definitions[name], path, [...entered, name]);
  for (const value of schema.enum ?? ("const" in schema ? [schema.const] : [])) yield `${path} = ${value}`;
  for (const part of [schema.anyOf, schema.oneOf, schema.allOf].flat()) yield* fieldsOf(part, path, entered);
  yield* fieldsOf(schema.items, `${path}[]`, entered);
  yield* fieldsOf(schema.additionalProperties, `${path}.*`, entered);
  for (const [key, field] of Object.entries(schema.properties ?? {})) {
    yield `${path}.${key}`;
    yield* fieldsOf(field, `${path}.${key}`, entered);
  }
}

/** Every name that a declaration file exports, types included. */
function* declaredIn(file) {
  const text = readFileSync(file, "utf8");
  for (const [, from] of text.matchAll(/^export (?:type )?\* from "(.+)\.js"/gm)) {
    yield* declaredIn(join(dirname(file), `${from}.d.ts`));
  }
  for (const [, list] of text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)) yield* list.match(/\w+(?=\s*(,|$))/g) ?? [];
  for (const [, name] of text.matchAll(/^export (?:declare )?(?:type|interface|class|function|const) (\w+)/gm))
    yield name;
}

async function* exportsOf(subpath, targets) {
  const specifier = `veracade${subpath.slice(1)}`;
  for (const condition of Object.keys(targets)) yield `entry ${specifier} ${condition}`;
  // An entry that imports wasm loads only in a Worker.
  const module = await import(pathToFileURL(join(root, targets.node?.import ?? targets.default))).catch(() => ({}));
  for (const name of Object.keys(module)) yield `export ${specifier} ${name}`;
  for (const name of declaredIn(join(root, targets.types.default ?? targets.types)))
    if (!(name in module)) yield `declared ${specifier} ${name}`;
}

async function* publicApi() {
  for (const [subpath, targets] of Object.entries(manifest.exports)) {
    if (typeof targets === "object") yield* exportsOf(subpath, targets);
  }
  // The declarations leave out what is marked internal.
  const declared = readFileSync(join(root, "pkg/dist/lib/verifier.d.ts"), "utf8");
  for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(await createVerifier()))) {
    if (new RegExp(`^ +(get )?${name}[(<]`, "m").test(declared)) yield `method ${name}`;
  }
  for (const [name, { flags }] of Object.entries(COMMANDS)) {
    yield `command ${name}`;
    for (const [flag, { short }] of Object.entries(flags)) {
      yield `command ${name} --${flag}`;
      if (short) yield `command ${name} -${short}`;
    }
  }
  for (const [path, methods] of Object.entries(openApiDocument().paths)) {
    for (const method of Object.keys(methods)) yield `route ${method.toUpperCase()} ${path}`;
  }
  yield* fieldsOf(definitions.Options, "options");
  for (const { job } of ROUTES) {
    for (const [side, schema] of Object.entries(jobSchemas[job] ?? {})) yield* fieldsOf(schema, `${job} ${side}`);
  }
}

test("nothing has left the public API", async () => {
  const current = new Set();
  for await (const line of publicApi()) current.add(line);
  const recorded = readFileSync(SNAPSHOT, "utf8").split("\n").filter(Boolean);
  assert.deepEqual(
    recorded.filter((line) => !current.has(line)),
    [],
  );
  if (process.env.UPDATE_API) writeFileSync(SNAPSHOT, `${[...current].sort().join("\n")}\n`);
});
