// Work on other threads: the same results, a free event loop, and nothing left running.
import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { MODEL_DIR, PAIR, propertyOf, TIER_ONE, TIER_TWO } from "../package/fixtures.mjs";
import { createVerifier, runProgram, tempFolder } from "../support/veracade.mjs";
import { longRequest, manyPairs } from "./fixtures.mjs";

const MEGABYTE = 1e6;

async function open(t, options) {
  const verifier = await createVerifier(options);
  t.after(() => verifier.dispose());
  return verifier;
}

/** How often a timer fires while the work is under way. */
async function ticksDuring(work) {
  let ticks = 0;
  const timer = setInterval(() => ticks++, 1);
  await work().finally(() => clearInterval(timer));
  return ticks;
}

const runScript = (script, flags = []) =>
  runProgram(process.execPath, [
    ...flags,
    "--input-type=module",
    "-e",
    `import { createVerifier } from "veracade";\n${script}`,
  ]);

test("timers fire during Tier 1 and during one prediction", async (t) => {
  const verifier = await open(t);
  await verifier.verifyEntities(TIER_TWO);
  const source = "Some words. ".repeat(100_000);
  assert.ok((await ticksDuring(() => verifier.verifyEntities({ ...TIER_ONE, source }))) > 3);
  assert.ok((await ticksDuring(() => verifier.predict({ ...PAIR, premise: source }))) > 3);
});

test("an abort stops Tier 1, and a call that shared its thread loses nothing and asks the judge once", async (t) => {
  let [asked, release, onAsked] = [0];
  const isWaiting = new Promise((resolve) => (onAsked = resolve));
  const judge = async ({ claims }) => {
    onAsked(asked++);
    await new Promise((resolve) => (release = resolve));
    return claims.map(() => ({ verdict: "supported", quote: TIER_TWO.source }));
  };
  const verifier = await open(t, { nli: false, judge: { provider: judge, cache_size: 0, timeout_ms: 600_000 } });
  const bystander = verifier.verifyEntities(TIER_TWO);
  await isWaiting;

  const controller = new AbortController();
  const long = verifier.verifyEntities(longRequest(), { signal: controller.signal });
  await sleep(20);
  controller.abort();
  release();
  await assert.rejects(long, { code: "aborted" });
  const result = await bystander;
  assert.deepEqual([propertyOf(result).tier, result.usage.judge_calls, asked], [3, 1, 1]);
  // Had the long request run to its end, its thread would still hold its memory.
  assert.ok(verifier.memoryBytes < 15 * MEGABYTE, `${verifier.memoryBytes} bytes`);
});

test("with two threads a short call overtakes a long one", async (t) => {
  const verifier = await open(t, { nli: false, threads: 2 });
  const long = verifier.verifyEntities(longRequest()).then(
    () => "long",
    () => "stopped",
  );
  assert.equal(await Promise.race([long, verifier.verifyEntities(TIER_ONE).then(() => "short")]), "short");
});

test("by default there is one copy of the model, and a second thread loads another only when pairs wait", async (t) => {
  const expected = await (await open(t, { threads: 0 })).predict(PAIR);
  for (const [threads, copies] of [
    [undefined, 1],
    [2, 2],
  ]) {
    let loads = 0;
    const model = (name) => {
      loads += Number(name === "manifest.json");
      return createReadStream(join(MODEL_DIR, name));
    };
    const verifier = await open(t, { threads, nli: { model } });
    await verifier.predict(PAIR);
    assert.equal(loads, 1);
    do {
      const predictions = await Promise.all([1, 2, 3, 4].map(() => verifier.predict(PAIR)));
      assert.deepEqual(predictions, Array(4).fill(expected));
    } while (verifier.memoryBytes < copies * 45 * MEGABYTE);
    assert.equal(loads, copies);
    assert.ok(verifier.memoryBytes <= copies * 64 * MEGABYTE);
  }
});

test("the pairs of one request spread over the threads, with the same bytes under any budget", async (t) => {
  const { source, claims } = manyPairs(8);
  const entities = claims.map((claim) => ({ name: claim.split(" got")[0], properties: { occupation: "doctor" } }));
  const check = async (verifier) => [
    await verifier.verifyClaims({ source, claims }),
    await verifier.verifyAnswer({ passages: [source], answer: claims.join(" ") }),
    await verifier.verifyEntities({ source, entities }),
  ];
  for (const max_nli_tokens of [120, 200_000]) {
    const expected = await check(await open(t, { threads: 0, max_nli_tokens }));
    for (const result of expected)
      assert.equal(JSON.stringify(result).includes("max_nli_tokens"), max_nli_tokens === 120);
    const spread = await open(t, { threads: 2, max_nli_tokens });
    // A second copy is loaded only if pairs of the one request in hand are waiting.
    for (let round = 0; round === 0 || spread.memoryBytes < 90 * MEGABYTE; round++) {
      assert.ok(round < 50, "one thread did all the work");
      assert.equal(JSON.stringify(await check(spread)), JSON.stringify(expected));
    }
  }
});

test("idle threads let the process end, and busy ones do not", async () => {
  const script = `createVerifier({ threads: 2 }).then((verifier) => verifier.verifyEntities(${JSON.stringify(TIER_TWO)}))
    .then(({ passed }) => console.log(passed));`;
  assert.deepEqual(await runScript(script), { status: 0, stdout: "true\n", stderr: "" });
});

test("verifiers that are dropped without dispose() take their threads with them", async () => {
  const script = `let [running, most] = [0, 0];
process.on("worker", (worker) => { most = Math.max(most, ++running); worker.on("exit", () => running--); });
for (let count = 0; count < 40; count++) await (await createVerifier({ nli: false })).verifyEntities(${JSON.stringify(TIER_ONE)});
console.log(most);`;
  const most = Number((await runScript(script)).stdout);
  assert.ok(most > 0 && most < 20, `${most} threads at once`);
});

test("where no thread may start, it warns and works on the calling thread", async () => {
  const permission = ["--permission", "--experimental-permission"].find((flag) =>
    process.allowedNodeEnvironmentFlags.has(flag),
  );
  const script = `console.log((await (await createVerifier()).verifyEntities(${JSON.stringify(TIER_TWO)})).passed);`;
  const { stdout, stderr } = await runScript(script, [permission, "--allow-fs-read=*"]);
  assert.equal(stdout, "true\n");
  assert.match(stderr, /veracade: a thread could not start/);
});

test("a model that cannot load is warned of once, or is an error if it is required", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const nli = { model: tempFolder() };
  const lenient = await open(t, { nli });
  await lenient.verifyEntities(TIER_TWO);
  assert.equal((await lenient.verifyEntities(TIER_TWO)).usage.nli_failure, "unavailable");
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /manifest\.json: there is no such file.*require_model/);

  const strict = await open(t, { nli, require_model: true });
  await assert.rejects(strict.verifyEntities(TIER_TWO), { code: "model_unavailable", message: /manifest\.json/ });
  assert.equal((await strict.verifyEntities(TIER_ONE)).passed, true);
});

test("a bad way to run is refused by name", async () => {
  for (const options of [{ threads: 1.5 }, { threads: -1 }, { onTrace: 1 }, { require_model: true, nli: false }]) {
    const message = new RegExp(`^${Object.keys(options)[0]}: `);
    await assert.rejects(createVerifier(options), { code: "invalid_option", message });
  }
});
