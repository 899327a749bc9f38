// The packed tarball, installed in an empty folder outside the checkout.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import webpack from "webpack";
import { launchChromium } from "../support/browser.mjs";
import { serve, staticFiles } from "../support/server.mjs";
import { createVerifier, manifest, root, runProgram, tempFolder, writeFiles } from "../support/veracade.mjs";
import { propertyOf, TIER_TWO } from "./fixtures.mjs";

/** Loaded before a program, it makes every connection fail. */
const OFFLINE = `require("node:net").Socket.prototype.connect = () => { throw new Error("offline"); };`;
const PAGE = (script) => `<!doctype html><title>App</title><script type="module" src="${script}"></script>`;
const APP = (specifier) => `import { createVerifier } from "${specifier}";
window.verify = async (request) => (await createVerifier()).verifyEntities(request);`;

async function succeed(program, args, options) {
  const { status, stdout, stderr } = await runProgram(program, args, options);
  assert.equal(status, 0, `${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

const app = tempFolder({ "package.json": '{"type": "module", "private": true}', "offline.cjs": OFFLINE });
const [packed] = JSON.parse(await succeed("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", app]));
const tarball = join(app, packed.filename);
await succeed("npm", ["install", tarball, "--prefer-offline", "--no-audit", "--no-fund"], { cwd: app });

const expected = await (await createVerifier()).verifyEntities(TIER_TWO);
const browser = await launchChromium();
after(() => browser.close());

test("offline, an import and the CLI each give a Tier 1 and a Tier 2 result", async () => {
  const script = `import { createVerifier } from "veracade";
console.log(JSON.stringify(await (await createVerifier()).verifyEntities(${JSON.stringify(TIER_TWO)})));`;
  writeFiles(app, { "main.js": script, "request.json": JSON.stringify(TIER_TWO) });
  const options = { cwd: app, env: { NODE_OPTIONS: "--require ./offline.cjs" } };
  for (const output of [
    await succeed(process.execPath, ["main.js"], options),
    await succeed(join(app, "node_modules/.bin/veracade"), ["entities", "request.json"], options),
  ]) {
    const result = JSON.parse(output);
    assert.deepEqual([result.entities[0].tier, propertyOf(result).tier, result.passed], [1, 2, true]);
  }
});

test("the tarball holds the build and the licences, and no sources or tests", () => {
  const paths = packed.files.map(({ path }) => path);
  for (const path of ["LICENSE-MIT", "LICENSE-APACHE", "NOTICE", "README.md"]) assert.ok(paths.includes(path), path);
  assert.deepEqual(
    paths.filter((path) => /^(src|tests|scripts|pkg\/src)\/|\.(rs|map|tsbuildinfo)$/.test(path)),
    [],
  );
  const licences = readFileSync(join(app, "node_modules/veracade/pkg/dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const crate of ["serde_json", "tract-core"]) assert.match(licences, new RegExp(`^${crate} \\d`, "m"));
});

test("publint and attw find nothing", async () => {
  const tool = (name) => join(root, "tests/node_modules/.bin", name);
  await succeed(tool("publint"), ["run", tarball, "--strict"]);
  await succeed(tool("attw"), [tarball, "--profile", "esm-only", "--no-definitely-typed"]);
});

test("the types check in a strict consumer, with and without the DOM", async () => {
  writeFiles(app, { "consumer.ts": readFileSync(new URL("consumer.ts", import.meta.url)) });
  const strict = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--noEmit"];
  const node = [
    "--module",
    "nodenext",
    "--lib",
    "es2023",
    "--types",
    "node",
    "--typeRoots",
    join(root, "node_modules/@types"),
  ];
  for (const flags of [node, ["--module", "preserve", "--lib", "es2023,dom"]]) {
    await succeed(join(root, "node_modules/.bin/tsc"), ["consumer.ts", ...strict, ...flags], { cwd: app });
  }
});

/** Each builds `folder`, which holds app.js, and gives the folder to serve. None is configured for Veracade. */
const BUNDLERS = {
  async Vite(folder) {
    writeFileSync(join(folder, "index.html"), PAGE("./app.js"));
    await build({ root: folder, configFile: false, logLevel: "error" });
  },
  async webpack(folder) {
    const config = { mode: "production", context: folder, entry: "./app.js", output: { path: join(folder, "dist") } };
    const stats = await new Promise((resolve, reject) => {
      webpack(config, (error, result) => (error ? reject(error) : resolve(result)));
    });
    assert.ok(!stats.hasErrors(), stats.toString("errors-only"));
    writeFileSync(join(folder, "dist/index.html"), PAGE("main.js"));
  },
};

async function verifyInPage(t, folder) {
  const server = await serve(staticFiles(folder));
  const page = await browser.newPage();
  t.after(() => page.close().finally(server.close));
  await page.goto(server.url);
  const result = await page.evaluate((request) => window.verify(request), TIER_TWO);
  return { result, workers: page.workers().length };
}

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  const buildApp = async (specifier) => {
    const folder = join(app, `${name}-${specifier.replace("/", "-")}`);
    writeFiles(folder, { "app.js": APP(specifier) });
    await bundle(folder);
    return join(folder, "dist");
  };

  test(`a ${name} build runs Tier 2 in a worker`, async (t) => {
    assert.deepEqual(await verifyInPage(t, await buildApp("veracade")), { result: expected, workers: 1 });
  });

  test(`a ${name} build of veracade/lite holds no model`, async (t) => {
    const dist = await buildApp("veracade/lite");
    const bytes = readdirSync(dist, { recursive: true }).reduce(
      (sum, path) => sum + statSync(join(dist, path)).size,
      0,
    );
    const ownBytes = ["verifier.wasm", "languages.bin"].reduce(
      (sum, name) => sum + statSync(join(root, "pkg/dist", name)).size,
      0,
    );
    assert.ok(bytes < ownBytes + 200_000, `${bytes} bytes`);
    const { result, workers } = await verifyInPage(t, dist);
    assert.deepEqual([result.entities[0].status, result.usage.nli_calls, workers], ["supported", 0, 0]);
  });
}

test("a plain module page runs Tier 2 in a worker", async (t) => {
  const folder = tempFolder({
    "index.html": PAGE("app.js"),
    "app.js": APP(`./veracade/${manifest.exports["."].default}`),
  });
  cpSync(join(app, "node_modules/veracade"), join(folder, "veracade"), { recursive: true });
  assert.deepEqual(await verifyInPage(t, folder), { result: expected, workers: 1 });
});
