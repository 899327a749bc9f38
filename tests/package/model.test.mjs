import assert from "node:assert/strict";
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Call } from "../../pkg/dist/lib/call.js";
import { LocalModel } from "../../pkg/dist/lib/model/local.js";
import { serve, staticFiles } from "../support/server.mjs";
import { createVerifier, root, tempFolder } from "../support/veracade.mjs";
import { ENTAILED, MODEL_DIR, PAIR, propertyOf, TIER_ONE, TIER_TWO } from "./fixtures.mjs";

const read = (name) => readFileSync(join(MODEL_DIR, name));

async function predictWith(nli) {
  const verifier = await createVerifier({ nli });
  return verifier.predict(PAIR).finally(() => verifier.dispose());
}

test("every kind of source gives the bundled model's prediction", async (t) => {
  const server = await serve(staticFiles(join(root, "pkg/dist")));
  t.after(server.close);
  const expected = await predictWith(undefined);
  const sources = {
    folder: MODEL_DIR,
    "file URL": pathToFileURL(MODEL_DIR),
    "signed URL": `${server.url}/model?signature=1`,
    bytes: Object.fromEntries(readdirSync(MODEL_DIR).map((name) => [name, read(name)])),
    "function of streams": (name) => createReadStream(join(MODEL_DIR, name)),
    "function of blobs": async (name) => new Blob([read(name)]),
    "assets binding": { fetch: async (url) => new Response(read(new URL(url).pathname)) },
    "R2 binding": { get: async (key) => ({ body: new Blob([read(key)]).stream() }) },
  };
  for (const [kind, model] of Object.entries(sources)) assert.deepEqual(await predictWith({ model }), expected, kind);
  assert.equal(server.requests[0], "/model/manifest.json?signature=1");
});

test("nothing is read until Tier 1 leaves something open, and racing calls read it once", async () => {
  const opened = [];
  const verifier = await createVerifier({ nli: { model: (name) => opened.push(name) && read(name) } });
  await verifier.verifyEntities(TIER_ONE);
  assert.deepEqual(opened, []);
  const results = await Promise.all([1, 2, 3].map(() => verifier.verifyEntities(TIER_TWO)));
  assert.ok(results.every(({ usage }) => usage.nli_calls > 0));
  assert.deepEqual(opened.toSorted(), readdirSync(MODEL_DIR).sort());
});

test("a model that cannot load leaves Tier 1's results, and says why", async () => {
  const verifier = await createVerifier({ nli: { model: tempFolder() } });
  const result = await verifier.verifyEntities(TIER_TWO);
  assert.equal(result.entities[0].status, "supported");
  assert.equal(result.passed, false);
  assert.match(propertyOf(result).reason, /manifest\.json: there is no such file/);
  await assert.rejects(verifier.loadModel(), { code: "model_unavailable", message: /manifest\.json/ });
});

test("a failed load is remembered for a moment, then tried again", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  let online = false;
  const verifier = await createVerifier({ nli: { model: (name) => (online ? read(name) : null) } });
  await assert.rejects(verifier.loadModel(), { code: "model_unavailable" });
  online = true;
  await assert.rejects(verifier.loadModel(), { code: "model_unavailable" });
  t.mock.timers.tick(5000);
  await verifier.loadModel();
});

test("aborting the call that began the load does not lose the load", async () => {
  const controller = new AbortController();
  const opened = [];
  const model = (name) => {
    controller.abort();
    return opened.push(name) && read(name);
  };
  const verifier = await createVerifier({ nli: { model } });
  await assert.rejects(verifier.predict(PAIR, { signal: controller.signal }), { code: "aborted" });
  await verifier.predict(PAIR);
  assert.equal(new Set(opened).size, opened.length);
});

test("a stalled load is taken over once, and given up if it stalls again", async () => {
  const engine = { predict: () => ENTAILED, memoryBytes: () => 1, dispose() {} };
  const stall = ({ signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
  let starts = 0;
  const recovering = new LocalModel(async (watch) => (starts++ === 0 ? stall(watch) : engine), 100);
  const predictions = await Promise.all([1, 2, 3].map(() => recovering.predict(PAIR, new Call({}))));
  assert.deepEqual(predictions, [ENTAILED, ENTAILED, ENTAILED]);
  assert.equal(starts, 2);
  await assert.rejects(new LocalModel(stall, 100).load(new Call({})), /stalled/);
});

test("nli.url posts the pair to /predict with the key, and matches the local result", async (t) => {
  const local = await createVerifier();
  const server = await serve(async (request, response) => {
    if (request.headers.authorization !== "Bearer open-sesame") return response.writeHead(401).end();
    response.end(JSON.stringify(await local.predict(await json(request))));
  });
  t.after(server.close);
  const expected = await local.verifyEntities(TIER_TWO);
  for (const path of ["", "/", "/predict"]) {
    const remote = await createVerifier({ nli: { url: server.url + path, api_key: "open-sesame" } });
    assert.deepEqual(await remote.verifyEntities(TIER_TWO), expected);
  }
  assert.deepEqual([...new Set(server.requests)], ["/predict"]);
});

test("a service that fails never gives support", async (t) => {
  const faults = {
    down: [(response) => response.writeHead(503).end(), /HTTP 503/],
    moved: [(response) => response.writeHead(307, { location: "/elsewhere" }).end(), /HTTP 307/],
    html: [(response) => response.end("<html>"), /not JSON/],
    percent: [(response) => response.end('{"entailment": 98, "contradiction": 1, "neutral": 1}'), /between 0 and 1/],
    ones: [(response) => response.end('{"entailment": 1, "contradiction": 1, "neutral": 1}'), /add up/],
    hang: [() => {}, /no reply in 50 ms/, 50],
  };
  const server = await serve((request, response) => faults[request.url.split("/")[1]][0](response));
  t.after(server.close);
  for (const [name, [, reason, timeout_ms]] of Object.entries(faults)) {
    const verifier = await createVerifier({ nli: { url: `${server.url}/${name}`, timeout_ms } });
    const property = propertyOf(await verifier.verifyEntities(TIER_TWO));
    assert.equal(property.verified, false, name);
    assert.match(property.reason, reason);
  }
});

test("predict names a missing field", async () => {
  const verifier = await createVerifier();
  await assert.rejects(verifier.predict({ premise: "x" }), { code: "invalid_input", message: /hypothesis/ });
});
