// Loading from other places than the default, and requests that end in mid-flight.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { PAIR, post, refusal } from "../http/requests.mjs";
import { startProvider } from "../support/provider.mjs";
import { createVerifier } from "../support/veracade.mjs";
import { startWorker } from "../support/workerd.mjs";
import { configFor, MODEL } from "./project.mjs";

const bucket = (binding) => ({ r2_buckets: [{ binding, bucket_name: "weights" }] });

it("a Worker whose model cannot load is unhealthy, says why, and still has Tier 1", async (t) => {
  const worker = await startWorker(configFor("worker/src/index.ts", bucket("VERACADE_MODEL")), {
    vars: { VERACADE_PUBLIC: "true" },
  });
  t.after(worker.close);
  const health = await worker.fetch("/health");
  const { status, error } = await health.json();
  assert.deepEqual([health.status, status], [503, "unhealthy"]);
  assert.match(error.message, /manifest\.json/);
  assert.equal(await refusal(worker.fetch("/predict", post(PAIR))), "503 model_unavailable");
  const request = { source: "Marta Ruiz was here.", entities: [{ name: "Marta Ruiz" }] };
  assert.equal((await (await worker.fetch("/v1/entities", post(request))).json()).passed, true);
});

describe("a user's own Worker with weights in R2", async () => {
  const provider = await startProvider("gemini");
  const JUDGE = { ...provider.judge, concurrency: 1, timeout_ms: 2000 };
  const worker = await startWorker(configFor("tests/worker/fixtures/own.js", bucket("BUCKET")), { vars: { JUDGE } });
  after(() => Promise.all([worker.close(), provider.close()]));
  const call = async (route, body) => (await worker.fetch(`/${route}`, post(body))).json();
  for (const name of readdirSync(MODEL)) {
    await worker.fetch(`/upload?name=${name}`, { method: "PUT", body: readFileSync(join(MODEL, name)) });
  }

  it("waiters take over when the request that was loading the model is cancelled", async () => {
    await call("reset");
    await call("abandon", { method: "predict", body: PAIR, ms: 1 });
    const expected = await (await createVerifier()).predict(PAIR);
    assert.deepEqual(await Promise.all([call("predict", PAIR), call("predict", PAIR)]), [expected, expected]);
    assert.equal(await call("loads"), 2);
  });

  it("the judge's only slot comes back when the request that held it is cancelled", async () => {
    // Not English, so it goes straight to the judge.
    const body = {
      source: "Die Brücke wurde im Frühjahr für den Verkehr freigegeben.",
      claims: ["Die Brücke ist seit dem Frühjahr offen."],
    };
    const answer = provider.respond;
    provider.respond = () => {};
    await call("abandon", { method: "verifyClaims", body, ms: 1000 });
    assert.equal(provider.requests.length, 1);
    provider.respond = answer;
    const [claim] = (await call("claims", body)).claims;
    assert.deepEqual([claim.status, claim.tier], ["supported", 3]);
  });
});
