import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as lite from "../../pkg/dist/lib/entries/node-lite.js";
import { createVerifier, VeracadeError } from "../support/veracade.mjs";
import { ENTAILED, PAIR, propertyOf, TIER_ONE, TIER_TWO } from "./fixtures.mjs";

const never = () => new Promise(() => {});

test("a bad option is refused by name", async () => {
  for (const [options, message] of [
    [{ treshold: 1 }, /treshold/],
    [{ nli_entailment_threshold: 7 }, /nli_entailment_threshold/],
    [{ max_nli_ms: Number.NaN }, /max_nli_ms/],
    [{ nli: "off" }, /^nli: /],
    [{ nli: { modle: "x" } }, /nli\.modle: unknown/],
    [{ nli: { url: "ftp://127.0.0.1" } }, /nli\.url/],
    [{ nli: { url: "http://127.0.0.1", model: "x" } }, /nli\.model: cannot be used with nli\.url/],
    [{ nli: { url: "http://127.0.0.1", api_key: "a\nb" } }, /nli\.api_key/],
    [{ nli: { predict: 1 } }, /nli\.predict/],
    [{ nli: { model: 5 } }, /nli\.model/],
    ["fast", /must be an object/],
  ]) {
    await assert.rejects(createVerifier(options), { name: "VeracadeError", code: "invalid_option", message });
  }
});

test("a bad request is refused by name, and the verifier goes on", async () => {
  const verifier = await createVerifier({ nli: false });
  const circular = { ...TIER_ONE };
  circular.self = circular;
  const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);
  for (const [request, code, message] of [
    [undefined, "invalid_input", /must be an object/],
    [[TIER_ONE], "invalid_input", /must be an object/],
    [{ source: "x" }, "invalid_input", /entities/],
    [{ source: "x", entities: [{ name: "x", properties: { age: Number.NaN } }] }, "invalid_input", /age: NaN/],
    [circular, "invalid_input", /circular/],
    [{ ...TIER_ONE, extra: nested(200) }, "limit_exceeded", /nested/],
    [{ ...TIER_ONE, extra: nested(100_000) }, "limit_exceeded", /deep/],
    [{ ...TIER_ONE, source: "x".repeat(65_000_000) }, "limit_exceeded", /longer than/],
  ]) {
    await assert.rejects(verifier.verifyEntities(request), (error) => {
      assert.ok(error instanceof VeracadeError);
      assert.equal(error.code, code);
      assert.match(error.message, message);
      return true;
    });
  }
  assert.equal((await verifier.verifyEntities({ ...TIER_ONE, unknown_field: 1 })).passed, true);
});

test("a BigInt keeps its digits and a Map its entries", async () => {
  const verifier = await createVerifier({ nli: false });
  const properties = new Map([["account", 9007199254740993n]]);
  const result = await verifier.verifyEntities({ source: "Ida", entities: [{ name: "Ida", properties }] });
  assert.equal(propertyOf(result).value, "9007199254740993");
});

test("lone surrogates come back as they went in, and spans still slice", async () => {
  const verifier = await createVerifier({ nli: { predict: () => ENTAILED } });
  const source = "\udc00 \\ud800 \uf8ff 🙂 Mara Quill \ud83d works as a doctor \ud800 in Ghent.";
  const entities = [{ id: "a\ud800", name: "Mara Quill", properties: { occupation: "doctor" } }];
  const result = await verifier.verifyEntities({ source, entities });
  const evidence = [...result.entities[0].evidence, ...propertyOf(result).evidence];
  assert.equal(result.entities[0].id, "a\ud800");
  assert.ok(evidence.some(({ text }) => !text.isWellFormed()));
  for (const { start, end, text } of evidence) assert.equal(source.slice(start, end), text);
});

test("overlapping calls give what they give one at a time", async () => {
  const verifier = await createVerifier();
  const requests = ["doctor", "pilot", "physician"].map((occupation) => ({
    ...TIER_TWO,
    entities: [{ name: "Mara Quill", properties: { occupation } }],
  }));
  const together = await Promise.all(requests.map((request) => verifier.verifyEntities(request)));
  for (const [index, request] of requests.entries()) {
    assert.deepEqual(await verifier.verifyEntities(request), together[index]);
  }
});

test("each verifier has its own memory", async () => {
  const [busy, idle] = await Promise.all([createVerifier({ nli: false }), createVerifier({ nli: false })]);
  const before = idle.memoryBytes;
  await busy.verifyEntities({ ...TIER_ONE, source: "Some words. ".repeat(50_000) });
  assert.ok(busy.memoryBytes > before);
  busy.dispose();
  assert.equal(idle.memoryBytes, before);
  assert.equal((await idle.verifyEntities(TIER_ONE)).passed, true);
});

test("a signal stops a call before it starts, or while it waits", async () => {
  const controller = new AbortController();
  const predict = () => {
    controller.abort();
    return never();
  };
  const verifier = await createVerifier({ nli: { predict } });
  await assert.rejects(verifier.verifyEntities(TIER_ONE, { signal: AbortSignal.abort() }), { code: "aborted" });
  await assert.rejects(verifier.verifyEntities(TIER_TWO, { signal: controller.signal }), { code: "aborted" });
  assert.equal((await verifier.verifyEntities(TIER_ONE)).passed, true);
});

test("a timer's abort is heard between the real model's predictions", async () => {
  const verifier = await createVerifier();
  await verifier.loadModel();
  const claims = Array.from({ length: 200 }, (_, index) => `Mara Quill is a ${"very ".repeat(index)}good doctor.`);
  const signal = AbortSignal.timeout(50);
  await assert.rejects(verifier.verifyClaims({ source: TIER_TWO.source, claims }, { signal }), { code: "aborted" });
  assert.ok((await verifier.predict(PAIR)).entailment > 0.5);
});

test("progress counts the model's bytes, then the tier's items", async () => {
  const verifier = await createVerifier();
  const events = [];
  await verifier.verifyEntities(TIER_TWO, { onProgress: (event) => events.push(event) });
  const loaded = events.findLast(({ stage }) => stage === "load");
  assert.ok(loaded.total > 1e7);
  assert.equal(loaded.done, loaded.total);
  assert.ok(events.some(({ stage, tier }) => stage === "check" && tier === 2));
});

test("a listener's error rejects its own call only", async () => {
  const verifier = await createVerifier({ nli: { predict: () => ENTAILED } });
  const onProgress = () => assert.fail("from the listener");
  await assert.rejects(verifier.verifyEntities(TIER_TWO, { onProgress }), /from the listener/);
  assert.equal((await verifier.verifyEntities(TIER_ONE)).passed, true);
});

test("dispose rejects calls in flight and later ones", async () => {
  const verifier = await createVerifier({ nli: { predict: never } });
  const inFlight = verifier.verifyEntities(TIER_TWO);
  verifier.dispose();
  verifier.dispose();
  await assert.rejects(inFlight, { code: "disposed" });
  await assert.rejects(verifier.verifyEntities(TIER_ONE), { code: "disposed" });
  await assert.rejects(verifier.predict(PAIR), { code: "disposed" });
});

test("dispose lets both modules' memory be collected, though the verifier is still held", async (t) => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const memories = [];
  const { instantiate } = WebAssembly;
  t.after(() => Object.assign(WebAssembly, { instantiate }));
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    memories.push(new WeakRef(instance.exports.memory));
    return instance;
  };
  const verifier = await createVerifier({ threads: 0 });
  await verifier.verifyEntities(TIER_TWO);
  assert.equal(memories.length, 2);
  verifier.dispose();
  for (let round = 0; round < 5; round++) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    collect();
  }
  assert.equal(memories.filter((memory) => memory.deref()).length, 0);
  assert.equal(verifier.memoryBytes, 0);
});

test("lite has Tier 1 and a caller's model, and none of its own", async () => {
  const plain = await lite.createVerifier();
  assert.equal((await plain.verifyEntities(TIER_TWO)).usage.nli_calls, 0);
  await assert.rejects(plain.predict(PAIR), { code: "model_unavailable" });
  await assert.rejects(lite.createVerifier({ nli: { model: "x" } }), { code: "invalid_option", message: /lite/ });
  const own = await lite.createVerifier({ nli: { predict: () => ENTAILED } });
  assert.equal(propertyOf(await own.verifyEntities(TIER_TWO)).tier, 2);
});
