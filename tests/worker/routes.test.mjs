// The Worker exactly as worker/wrangler.jsonc deploys it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { contract, environment } from "../http/contract.mjs";
import { JOBS, post, refusal } from "../http/requests.mjs";
import { FAILURES } from "../judge/failures.mjs";
import { OPEN, outcomes, REQUEST } from "../judge/setup.mjs";
import { KEY, startProvider } from "../support/provider.mjs";
import { createVerifier, root } from "../support/veracade.mjs";
import { startWorker } from "../support/workerd.mjs";

async function start(t, vars) {
  const worker = await startWorker(join(root, "worker/wrangler.jsonc"), { vars });
  t.after(worker.close);
  return worker;
}

describe("the Worker", async () => {
  const provider = await startProvider("gemini");
  after(provider.close);
  await contract(await start({ after }, environment(provider)), provider);
});

it("with no token it refuses, and it limits each client's rate", async (t) => {
  const worker = await start(t, {});
  const send = () => refusal(worker.fetch("/v1/entities", post(JOBS["/v1/entities"][1])));
  assert.equal(await send(), "503 not_configured");
  // Enough to pass the limit even if a new period begins halfway.
  const replies = new Set();
  for (let round = 0; round < 30 && replies.size < 2; round++) {
    for (const reply of await Promise.all(Array.from({ length: 20 }, send))) replies.add(reply);
  }
  assert.deepEqual([...replies], ["503 not_configured", "429 rate_limited"]);
});

it("with invalid settings it is unhealthy and closed", async (t) => {
  const worker = await start(t, { VERACADE_PUBLIC: "true", VERACADE_OPTIONS: { nli_treshold: 1 } });
  assert.equal((await (await worker.fetch("/health")).json()).status, "unhealthy");
  assert.equal(await refusal(worker.fetch("/v1/claims", post(REQUEST))), "503 not_configured");
});

it("set up for the free plan, it survives every failure of its judge", async (t) => {
  const provider = await startProvider("gemini");
  t.after(provider.close);
  const judge = { provider: "gemini", timeout_ms: 2000, max_retry_delay_ms: 20, cache_size: 0 };
  const worker = await start(t, { ...environment(provider), VERACADE_OPTIONS: { nli: false, judge } });
  const check = async () => (await worker.fetch("/v1/claims", post(REQUEST))).json();
  assert.equal((await check()).passed, true);

  for (const [name, respond, reason] of FAILURES.gemini) {
    provider.respond = respond;
    const result = await check();
    assert.equal(outcomes(result)[0], "supported 1", name);
    assert.match(result.claims[1].status, OPEN, name);
    assert.match(result.claims[1].reason, reason, name);
    assert.ok(!JSON.stringify(result).includes(KEY), name);
  }
});

it("its work budget stops where Node's does", async (t) => {
  const options = { nli: false, max_work: 2000 };
  const worker = await start(t, { VERACADE_PUBLIC: "true", VERACADE_OPTIONS: options });
  const request = { ...REQUEST, claims: Array(100).fill(REQUEST.claims[0]) };
  const result = await (await worker.fetch("/v1/claims", post(request))).json();
  assert.deepEqual([result.claims[0].status, result.claims[99].status], ["supported", "unchecked"]);
  assert.deepEqual(result, await (await createVerifier(options)).verifyClaims(request));
});
