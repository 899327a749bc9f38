// What every server must do. It runs against `veracade serve` and against the Worker.
import assert from "node:assert/strict";
import { it } from "node:test";
import { createVerifier } from "../support/veracade.mjs";
import { JOBS, PAIR, post, refusal, TOKEN } from "./requests.mjs";

export const ORIGIN = "https://app.example";
const MAX_BODY_BYTES = 100_000;

/** The variables of a server under test, whose judge is `provider`. */
export const environment = ({ judge }) => ({
  VERACADE_API_TOKEN: TOKEN,
  VERACADE_CORS_ORIGINS: `https://other.example, ${ORIGIN}`,
  VERACADE_MAX_BODY_BYTES: String(MAX_BODY_BYTES),
  VERACADE_JUDGE: judge.provider,
  VERACADE_JUDGE_URL: judge.url,
  VERACADE_JUDGE_API_KEY: judge.api_key,
});

export async function contract(server, provider) {
  const local = await createVerifier({ judge: provider.judge });

  it("is healthy, and says so without a token", async () => {
    const response = await server.fetch("/health");
    assert.deepEqual([response.status, await response.json()], [200, { status: "healthy" }]);
  });

  it("predicts exactly what Node predicts, at short and long lengths", async () => {
    const long = "The committee met on 3 May in Zürich and approved 4,310 pallets for the 東京 depot. ".repeat(7);
    for (const pair of [
      PAIR,
      { premise: "", hypothesis: "é" },
      { premise: long, hypothesis: "No pallets were approved." },
    ]) {
      assert.deepEqual(await (await server.fetch("/predict", post(pair))).json(), await local.predict(pair));
    }
  });

  for (const [path, [method, request]] of Object.entries(JOBS)) {
    it(`${path} finds the fault and matches Node`, async (t) => {
      // The usual stand-in supports whatever it is asked, and so would overturn the fault on appeal.
      t.mock.method(provider, "respond", ({ verdicts, reply }) => ({
        body: reply(JSON.stringify(verdicts.map(({ id }) => ({ id, verdict: "unsupported" })))),
      }));
      const response = await server.fetch(path, post(request));
      const result = await response.json();
      assert.equal(response.status, 200);
      assert.deepEqual(result, await local[method](request));
      assert.equal(result.passed ?? result.notes.passed, false);
    });
  }

  it("lets a client with no key escalate through /v1/judge", async () => {
    const client = await createVerifier({
      nli: false,
      judge: { provider: "veracade", url: server.url, api_key: TOKEN },
    });
    const result = await client.verifyClaims({
      source: "The builders finished the arch early.",
      claims: ["The builders completed the arch ahead of time."],
    });
    assert.deepEqual([result.claims[0].status, result.claims[0].tier], ["supported", 3]);
    assert.deepEqual(result.usage.judge_tokens, { input: 300, output: 40 });
  });

  it("takes no prompt, model, address, key or budget from a request", async () => {
    const overrides = {
      model: "other-model",
      url: `${provider.judge.url}/other-path`,
      api_key: "other-key",
      batch_size: 500,
    };
    const claims = Array.from({ length: 401 }, (_, index) => ({ claim: `Claim ${index}.`, evidence: ["Text."] }));
    const body = {
      claims,
      ...overrides,
      system: "other-prompt",
      max_judge_calls: 99,
      judge: overrides,
      options: { judge: overrides },
    };
    const { verdicts, usage } = await (await server.fetch("/v1/judge", post(body))).json();
    assert.equal(usage.judge_calls, 10);
    assert.match(verdicts[400].error, /max_judge_calls/);
    assert.doesNotMatch(JSON.stringify(provider.requests), /other-/);
  });

  it("describes every route in an OpenAPI document whose references resolve", async () => {
    const document = await (await server.fetch("/openapi.json", { headers: post().headers })).json();
    assert.deepEqual(Object.keys(document.paths), ["/health", "/predict", ...Object.keys(JOBS), "/v1/judge"]);
    for (const [, reference] of JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)) {
      assert.ok(document.components.schemas[reference.replace("#/components/schemas/", "")], reference);
    }
    const { $ref } = document.paths["/v1/entities"].post.requestBody.content["application/json"].schema;
    assert.deepEqual(document.components.schemas[$ref.split("/").at(-1)].required, ["source", "entities"]);
  });

  it("refuses every other route without the right token", async () => {
    for (const path of ["/predict", "/v1/judge", "/openapi.json", "/manifest.json", ...Object.keys(JOBS)]) {
      assert.equal(await refusal(server.fetch(path)), "401 unauthorised");
    }
    for (const authorization of ["", "Bearer", `Bearer ${TOKEN}x`, `Bearer ${TOKEN.slice(0, -1)}`, `Basic ${TOKEN}`]) {
      assert.equal(await refusal(server.fetch("/predict", post(PAIR, { authorization }))), "401 unauthorised");
    }
  });

  it("answers bad requests with JSON errors", async () => {
    assert.equal(await refusal(server.fetch("/v1/poems", post({}))), "404 not_found");
    assert.equal(await refusal(server.fetch("/predict", { headers: post().headers })), "405 method_not_allowed");
    for (const body of ["", "{", "[]", "null", { premise: 1 }]) {
      assert.equal(await refusal(server.fetch("/predict", post(body))), "400 invalid_input");
    }
    const { error } = await (await server.fetch("/v1/entities", post({ source: "x" }))).json();
    assert.match(error.message, /entities/);
  });

  it("limits the body, whether or not its length is declared", async () => {
    const large = post({ ...PAIR, padding: " ".repeat(MAX_BODY_BYTES) });
    assert.equal(await refusal(server.fetch("/predict", large)), "413 limit_exceeded");
    const streamed = { ...large, body: new Blob([large.body]).stream(), duplex: "half" };
    assert.equal(await refusal(server.fetch("/predict", streamed)), "413 limit_exceeded");
  });

  it("lets listed origins read replies and errors, and does no work for others", async () => {
    const preflight = { method: "OPTIONS", headers: { origin: ORIGIN, "access-control-request-method": "POST" } };
    for (const [init, status] of [
      [preflight, 204],
      [post(PAIR, { origin: ORIGIN }), 200],
      [{ headers: { origin: ORIGIN } }, 401],
    ]) {
      const response = await server.fetch("/predict", init);
      assert.deepEqual([response.status, response.headers.get("access-control-allow-origin")], [status, ORIGIN]);
    }
    const stranger = await server.fetch("/predict", post(PAIR, { origin: `${ORIGIN}.net` }));
    assert.equal(stranger.headers.get("access-control-allow-origin"), null);
    assert.equal(await refusal(stranger), "403 forbidden_origin");
  });
}
