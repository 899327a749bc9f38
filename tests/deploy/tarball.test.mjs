// The packed tarball in the frameworks, bundlers and runtimes that people deploy with.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { TIER_TWO } from "../package/fixtures.mjs";
import { serve } from "../support/server.mjs";
import { cleanEnv, createVerifier, runProgram, tempFolder, writeFiles } from "../support/veracade.mjs";
import { requireTool, tools } from "./tools.mjs";

/** It reads languages.bin. */
const TRANSLATION = {
  task_id: "a",
  source_text: "Bring twelve chairs.",
  hypothesis_text: "Bring zwölf Stühle mit.",
  target_lang: "de",
};
const CHECK = `async function check() {
  const verifier = await createVerifier();
  return [await verifier.verifyEntities(${JSON.stringify(TIER_TWO)}),
    await verifier.verifyTranslation(${JSON.stringify(TRANSLATION)})];
}`;
const PRINT = "check().then((results) => console.log(JSON.stringify(results)));";
const IMPORT = 'import { createVerifier } from "veracade";';
const NEXT_ENV = { NEXT_TELEMETRY_DISABLED: "1" };

async function succeed(program, args, options) {
  const { status, stdout, stderr } = await runProgram(program, args, options);
  assert.equal(status, 0, `${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

// Inside tools/, so that it finds those packages without a copy of them.
const app = mkdtempSync(join(tools, "app-"));
after(() => rmSync(app, { recursive: true }));
writeFiles(app, {
  "package.json": '{"private": true}',
  "main.mjs": `${IMPORT}\n${CHECK}\n${PRINT}`,
  "main.cjs": `const { createVerifier } = require("veracade");\n${CHECK}\n${PRINT}`,
});
const [packed] = JSON.parse(await succeed("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", app]));
await succeed("npm", ["install", `./${packed.filename}`, "--prefer-offline", "--no-audit", "--no-fund"], { cwd: app });

const inThread = await createVerifier({ threads: 0 });
const expected = [await inThread.verifyEntities(TIER_TWO), await inThread.verifyTranslation(TRANSLATION)];

/** A lost model or thread would be warned of. */
async function assertWorks(program, args, cwd = app) {
  const { stdout, stderr } = await runProgram(program, args, { cwd });
  assert.equal(stderr, "");
  assert.deepEqual(JSON.parse(stdout), expected);
}

test("a route handler works in Next's standalone output, with no setting for Veracade", async (t) => {
  writeFiles(app, {
    "app/check/route.js": `${IMPORT}\n${CHECK}\nexport const POST = async () => Response.json(await check());`,
    "next.config.mjs": `export default ${JSON.stringify({ output: "standalone", outputFileTracingRoot: tools })};`,
  });
  await succeed(process.execPath, [requireTool.resolve("next/dist/bin/next"), "build"], { cwd: app, env: NEXT_ENV });
  const deployed = tempFolder();
  cpSync(join(app, ".next/standalone"), deployed, { recursive: true });

  const free = await serve(() => {});
  free.close();
  const env = { ...cleanEnv, ...NEXT_ENV, HOSTNAME: "127.0.0.1", PORT: new URL(free.url).port };
  const server = spawn(process.execPath, [join(deployed, basename(app), "server.js")], { env, cwd: deployed });
  t.after(() => server.kill());
  const ended = Promise.all([text(server.stderr), once(server, "close")]);
  let response;
  while (!response && server.exitCode === null) {
    response = await fetch(`${free.url}/check`, { method: "POST" }).catch(() => sleep(100));
  }
  assert.deepEqual(await response?.json(), expected);
  server.kill();
  assert.doesNotMatch((await ended)[0], /veracade:/);
});

test("left out of a webpack build, it works from the files that Next's tracer finds", async () => {
  const { nodeFileTrace } = requireTool("next/dist/compiled/@vercel/nft");
  const { fileList } = await nodeFileTrace([join(app, "main.mjs")], { base: app, processCwd: app, mixedModules: true });
  const deployed = tempFolder();
  for (const file of fileList) cpSync(join(app, file), join(deployed, file));
  await assertWorks(process.execPath, ["main.mjs"], deployed);
});

for (const [format, outfile] of Object.entries({ cjs: "out/index.cjs", esm: "out/index.mjs" })) {
  test(`an esbuild bundle as ${format} names the one flag that it needs, and works with it`, async () => {
    const { build } = requireTool("esbuild");
    const settings = { absWorkingDir: app, entryPoints: ["main.mjs"], bundle: true, platform: "node", format, outfile };
    await build({ ...settings, logLevel: "error" });
    const { stderr } = await runProgram(process.execPath, [outfile], { cwd: app });
    assert.match(stderr, /VeracadeError: cannot load verifier\.wasm.*serverExternalPackages.*--external:veracade/);
    await build({ ...settings, external: ["veracade"] });
    await assertWorks(process.execPath, [outfile]);
  });
}

test("require() works, whether or not Node can require a module", async () => {
  await assertWorks(process.execPath, ["--no-warnings", "main.cjs"]);
  if (!process.features.require_module) return;
  await assertWorks(process.execPath, ["--no-experimental-require-module", "main.cjs"]);
  const same = 'import("veracade").then((esm) => console.log(esm.VeracadeError === require("veracade").VeracadeError))';
  assert.equal(await succeed(process.execPath, ["-e", same], { cwd: app }), "true\n");
});

test("Bun gives the same results", async () => {
  const builds = join(tools, "node_modules/@oven");
  await assertWorks(join(builds, readdirSync(builds)[0], "bin/bun"), ["--no-install", "main.mjs"]);
});

test("with version 5 of the AI SDK, usage adds up over attempts and the judge is sent its schema", async () => {
  const script = `${IMPORT}
import { generateText, wrapLanguageModel } from "ai";
import { modelJudge, verificationMiddleware } from "veracade/ai-sdk";
const formats = [];
const saying = (...texts) => ({ specificationVersion: "v2", supportedUrls: {}, async doGenerate({ responseFormat }) {
  formats.push(responseFormat?.schema?.type);
  const usage = { inputTokens: 10, outputTokens: 5, totalTokens: 15 };
  return { content: [{ type: "text", text: texts.shift() }], finishReason: "stop", usage, warnings: [] };
} });
const middleware = verificationMiddleware(await createVerifier({ nli: false }), { passages: ["Tickets cost $12."] });
const model = wrapLanguageModel({ model: saying("Tickets cost $15.", "Tickets cost $12."), middleware });
const { usage } = await generateText({ model, prompt: "What do tickets cost?" });
const judged = await createVerifier({ nli: false, judge: modelJudge(saying("[]")) });
await judged.verifyClaims({ source: "The builders finished ahead of time.", claims: ["The builders were early."] });
console.log(usage.inputTokens, usage.totalTokens, formats.at(-1));`;
  assert.equal(await succeed(process.execPath, ["--input-type=module", "-e", script], { cwd: app }), "20 30 object\n");
});
