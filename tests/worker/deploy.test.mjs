// What Cloudflare checks on upload, which local workerd does not.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { root, runCli, tempFolder } from "../support/veracade.mjs";
import { runWrangler, startWorker, workerProject } from "../support/workerd.mjs";
import { MODEL } from "./project.mjs";

const MIB = 1 << 20;
/** Cloudflare allows 63.9 MiB. The weights alone are above this, so it also shows that they are not bundled. */
const SCRIPT_BUDGET = 32 * MIB;
const ASSET_LIMIT = 25 * MIB;
const START_UP_LIMIT_MS = 1000;

const sizes = (folder) =>
  readdirSync(folder)
    .filter((name) => !name.endsWith(".map"))
    .map((name) => statSync(join(folder, name)).size);

async function succeed(args, cwd) {
  const { status, stdout, stderr } = await runWrangler(args, cwd);
  assert.equal(status, 0, stdout + stderr);
}

it("worker/ passes a dry run, within the limits on script, assets and start-up", async (t) => {
  const out = tempFolder();
  await succeed(["deploy", "--dry-run", "--outdir", out], join(root, "worker"));
  const scriptBytes = sizes(out).reduce((sum, size) => sum + size);
  assert.ok(scriptBytes <= SCRIPT_BUDGET);
  assert.ok(Math.max(...sizes(MODEL)) <= ASSET_LIMIT);

  const profile = join(out, "start-up.cpuprofile");
  await succeed(["check", "startup", "--outfile", profile], join(root, "worker"));
  const { nodes, samples, timeDeltas } = JSON.parse(readFileSync(profile, "utf8"));
  // Named frames in brackets, such as (idle), are the profiler waiting. The script may be too quick to be sampled.
  const inScript = new Set(
    nodes.filter(({ callFrame }) => !callFrame.functionName.startsWith("(")).map(({ id }) => id),
  );
  const startUpMs =
    timeDeltas.reduce((sum, micros, index) => sum + (inScript.has(samples[index]) ? micros : 0), 0) / 1000;
  t.diagnostic(`script ${(scriptBytes / MIB).toFixed(1)} MiB, start-up ${startUpMs.toFixed(0)} ms`);
  assert.ok(samples.length > 0 && startUpMs < START_UP_LIMIT_MS);
});

for (const [place, folder] of [
  ["in the project that installed it", () => workerProject({})],
  ["elsewhere", tempFolder],
]) {
  it(`veracade init worker writes a Worker that deploys and loads its model, ${place}`, async (t) => {
    const cwd = folder();
    assert.equal((await runCli(["init", "worker", "edge api"], { cwd })).status, 0);
    await succeed(["deploy", "--dry-run"], join(cwd, "edge api"));
    const worker = await startWorker(join(cwd, "edge api/wrangler.jsonc"));
    t.after(worker.close);
    assert.deepEqual(await (await worker.fetch("/health")).json(), { status: "healthy" });
  });
}

it("veracade init worker overwrites nothing", async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "wrangler.jsonc"), "mine");
  const { status, stderr } = await runCli(["init", "worker", "."], { cwd });
  assert.deepEqual(
    [status, readdirSync(cwd), readFileSync(join(cwd, "wrangler.jsonc"), "utf8")],
    [2, ["wrangler.jsonc"], "mine"],
  );
  assert.match(stderr, /already exists/);
});
