// Local workerd enforces no memory limit, so these tests measure what it holds.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { after, it } from "node:test";
import WebSocket from "ws";
import { environment } from "../http/contract.mjs";
import { JOBS, PAIR, post } from "../http/requests.mjs";
import { startProvider } from "../support/provider.mjs";
import { createVerifier } from "../support/veracade.mjs";
import { startWorker } from "../support/workerd.mjs";
import { configFor, MODEL } from "./project.mjs";

const MB = 1e6;
const TIER_2_BUDGET = 96 * MB;
const ISOLATE_LIMIT = 128 * MB;
const CONCURRENCY = 20;
const REQUESTS = 2000;
const WARM_UP = 500;
/** One request in this many is a job that may use the model. */
const MODEL_EVERY = 50;

const provider = await startProvider("gemini");
const assets = { directory: MODEL, binding: "ASSETS", run_worker_first: true };
const vars = { ...environment(provider), VERACADE_MAX_BODY_BYTES: "" };
const worker = await startWorker(configFor("tests/worker/fixtures/probed.js", { assets }), { vars, inspect: true });
after(() => Promise.all([worker.close(), provider.close()]));
const local = await createVerifier({ judge: provider.judge });
const send = async (path, body) => (await worker.fetch(path, post(body))).json();

/** Sends commands to the Worker's inspector, and gives the result of the last. */
async function inspect(...methods) {
  const socket = new WebSocket(worker.inspectorUrl, { origin: "http://localhost" });
  await once(socket, "open");
  const messages = on(socket, "message");
  let reply;
  for (const [id, method] of methods.entries()) {
    socket.send(JSON.stringify({ id, method }));
    do reply = JSON.parse((await messages.next()).value[0]);
    while (reply.id !== id);
  }
  socket.close();
  await once(socket, "close");
  return reply.result;
}

/** The isolate's wasm memory, and its JavaScript heap and buffers. Taking a snapshot collects the garbage. */
async function memory() {
  const { usedSize, backingStorageSize } = await inspect("HeapProfiler.takeHeapSnapshot", "Runtime.getHeapUsage");
  const { wasmBytes, opened } = await send("/probe");
  return { wasm: wasmBytes, js: usedSize + backingStorageSize, opened };
}

const megabytes = ({ wasm, js }) => `${(wasm / MB).toFixed(1)} MB of wasm and ${(js / MB).toFixed(1)} MB of JavaScript`;

it("20 racing first requests load the model once, within the Tier 2 budget", async (t) => {
  const longest = { premise: "The dog ran home. ".repeat(120), hypothesis: PAIR.hypothesis };
  const replies = await Promise.all(
    Array.from({ length: CONCURRENCY }, (_, index) => send("/predict", index ? PAIR : longest)),
  );
  assert.equal(replies[0].tokens, 512);
  assert.deepEqual(replies.slice(1), Array(CONCURRENCY - 1).fill(await local.predict(PAIR)));

  const used = await memory();
  t.diagnostic(megabytes(used));
  assert.deepEqual(used.opened, [...new Set(used.opened)]);
  assert.ok(used.wasm > 30 * MB && used.wasm + used.js <= TIER_2_BUDGET, megabytes(used));
});

it("2,000 good and bad requests, 20 at a time, get 2,000 correct replies with flat memory", async (t) => {
  const withoutUsage = ({ usage, ...result }) => result;
  const job = async (path, method, request) => {
    const expected = withoutUsage(await local[method](request));
    return async () => assert.deepEqual(withoutUsage(await send(path, request)), expected);
  };
  const refused = (path, init, status) => async () => {
    const response = await worker.fetch(path, init);
    assert.deepEqual([response.status, typeof (await response.json()).error.code], [status, "string"]);
  };
  const jobs = await Promise.all(Object.entries(JOBS).map(([path, [method, request]]) => job(path, method, request)));
  const light = [
    async (index) => {
      const { entities } = await send("/v1/entities", {
        source: `Order ${index} is late.`,
        entities: [{ name: `Order ${index}` }],
      });
      assert.equal(entities[0].evidence[0].text, `Order ${index}`);
    },
    async (index) => {
      const { verdicts } = await send("/v1/judge", {
        claims: [{ claim: "It is late.", evidence: [`Order ${index}`] }],
      });
      assert.equal(verdicts[0].quote, `Order ${index}`);
    },
    await job("/v1/facts", ...JOBS["/v1/facts"]),
    await job("/v1/subtitles", ...JOBS["/v1/subtitles"]),
    refused("/v1/claims", post('{"source": '), 400),
    refused("/v1/answer", post({ answer: 5 }), 400),
    refused("/v1/extraction", post(`{"source": "", "data": ${"[".repeat(200)}${"]".repeat(200)}}`), 413),
    refused("/predict", post(PAIR, { authorization: "Bearer wrong" }), 401),
    refused("/v2/entities", post({}), 404),
  ];

  let next = 0;
  const client = async (end) => {
    while (next < end) {
      const index = next++;
      await (index % MODEL_EVERY ? light[index % light.length] : jobs[(index / MODEL_EVERY) % jobs.length])(index);
    }
  };
  const runUntil = (end) => Promise.all(Array.from({ length: CONCURRENCY }, () => client(end))).then(memory);
  const warm = await runUntil(WARM_UP);
  const end = await runUntil(REQUESTS);
  t.diagnostic(`after ${WARM_UP}: ${megabytes(warm)}; after ${REQUESTS}: ${megabytes(end)}`);
  assert.ok(end.wasm - warm.wasm <= MB / 2 && end.js - warm.js <= MB);
  assert.ok(end.wasm + end.js <= TIER_2_BUDGET);
  assert.ok(provider.mostOpen <= 4, "the judge's concurrency limit held across requests");
});

it("20 requests of the largest size are answered or told to retry, within the isolate's memory", async (t) => {
  // A dense table takes the most memory for its size.
  const filler = `|a|b|\n|-|-|\n${"|1|2|\n".repeat(74_000)}\n`;
  const request = {
    source: `${filler}Marta Ruiz was born in Valencia.`,
    claims: ["Valencia is Marta Ruiz's birthplace."],
  };
  const replies = await Promise.all(Array.from({ length: CONCURRENCY }, () => send("/v1/claims", request)));
  assert.ok(replies.some(({ passed }) => passed));
  assert.deepEqual(
    replies.filter(({ passed, error }) => !passed && error?.code !== "busy"),
    [],
  );
  const used = await memory();
  t.diagnostic(megabytes(used));
  assert.ok(used.wasm + used.js <= ISOLATE_LIMIT * 0.9, megabytes(used));
});
