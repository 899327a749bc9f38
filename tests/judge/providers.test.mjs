import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createHandler } from "../../pkg/dist/lib/http/index.js";
import { KEY, startProvider, supportAll, WIRE } from "../support/provider.mjs";
import { createVerifier } from "../support/veracade.mjs";
import { ALL_SUPPORTED, OPEN, outcomes, REQUEST, withJudge } from "./setup.mjs";

const answer = ({ text, reply }) => ({ body: reply(text) });
const failingOnce = (failure) => (request) => (request.attempt === 1 ? failure : answer(request));

const SHAPES = {
  gemini({ url, headers, body }) {
    assert.equal(url, "/v1beta/models/gemini-3.5-flash-lite:generateContent");
    assert.equal(headers["x-goog-api-key"], KEY);
    assert.equal(body.generationConfig.responseMimeType, "application/json");
    return [body.systemInstruction.parts[0].text, body.generationConfig.responseJsonSchema];
  },
  openai({ url, headers, body }) {
    assert.equal(url, "/v1/chat/completions");
    assert.equal(headers.authorization, `Bearer ${KEY}`);
    assert.deepEqual([body.temperature, body.max_tokens, body.response_format.json_schema.strict], [0, 1344, true]);
    return [body.messages[0].content, body.response_format.json_schema.schema];
  },
  anthropic({ url, headers, body }) {
    assert.equal(url, "/v1/messages");
    assert.deepEqual([headers["x-api-key"], headers["anthropic-version"]], [KEY, "2026-10-21"]);
    assert.ok(!("temperature" in body));
    return [body.system, body.output_config.format.schema];
  },
};

for (const provider of Object.keys(WIRE)) {
  describe(provider, () => {
    it("gets only the doubtful claims, in one request, and its tokens are reported", async (t) => {
      const { server, verifier } = await withJudge(t, provider);
      const result = await verifier.verifyClaims(REQUEST);
      assert.deepEqual(outcomes(result), ALL_SUPPORTED);
      assert.deepEqual(result.usage, { nli_calls: 0, judge_calls: 1, judge_tokens: { input: 300, output: 40 } });

      assert.equal(server.requests.length, 1);
      const [system, schema] = SHAPES[provider](server.requests[0]);
      assert.doesNotMatch(system, /bridge/);
      assert.deepEqual(schema.required, ["verdicts"]);
      assert.deepEqual(
        JSON.parse(server.requests[0].message).claims.map(({ claim }) => claim),
        REQUEST.claims.slice(1),
      );
    });

    it("may think aloud and fence its JSON", async (t) => {
      const wrapped = ({ text, reply }) => ({ body: reply(`<think>Hmm.</think>\n\`\`\`json\n${text}\n\`\`\``) });
      const { verifier } = await withJudge(t, provider, wrapped);
      assert.deepEqual(outcomes(await verifier.verifyClaims(REQUEST)), ALL_SUPPORTED);
    });

    it("settles only the claims on a partial list, and is asked the rest next time", async (t) => {
      const lastOnly = ({ verdicts, reply }) => ({ body: reply(JSON.stringify({ verdicts: verdicts.slice(-1) })) });
      const { server, verifier } = await withJudge(t, provider, lastOnly);
      const { claims } = await verifier.verifyClaims(REQUEST);
      assert.deepEqual(
        claims.map(({ status }) => status),
        ["supported", "unchecked", "supported"],
      );
      assert.deepEqual(outcomes(await verifier.verifyClaims(REQUEST)), ALL_SUPPORTED);
      assert.equal(JSON.parse(server.requests[1].message).claims.length, 1);
    });
  });
}

it("no request is made when Tiers 1 and 2 settle everything", async (t) => {
  const server = await startProvider("gemini");
  t.after(server.close);
  const verifier = await createVerifier({ judge: server.judge });
  const { entities, passed, usage } = await verifier.verifyEntities({
    source: "Marta Ruiz was born in Valencia. She works as an architect.",
    entities: [{ name: "Marta Ruiz", type: "person", properties: { birthPlace: "Valencia" } }],
  });
  assert.deepEqual([passed, entities[0].tier, entities[0].properties[0].tier], [true, 1, 2]);
  assert.deepEqual([usage.judge_calls, server.requests.length], [0, 0]);
});

describe("retries", () => {
  const cases = {
    "Gemini's retryDelay": ["gemini", { body: { error: { details: [{ retryDelay: "0.75s" }] } } }, 750],
    "Retry-After in seconds": ["anthropic", { headers: { "retry-after": "1" }, body: {} }, 1000],
    "retry-after-ms before Retry-After": [
      "openai",
      { headers: { "retry-after-ms": "700", "retry-after": "900" }, body: {} },
      700,
    ],
  };
  for (const [name, [provider, refusal, delayMs]] of Object.entries(cases)) {
    it(`wait for ${name}`, async (t) => {
      const { server, verifier } = await withJudge(t, provider, failingOnce({ status: 429, ...refusal }));
      assert.deepEqual(outcomes(await verifier.verifyClaims(REQUEST)), ALL_SUPPORTED);
      const timerSlackMs = 5;
      assert.ok(server.requests[1].at - server.requests[0].at >= delayMs - timerSlackMs);
    });
  }

  it("read Retry-After as a date", async (t) => {
    const headers = { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() };
    const { verifier } = await withJudge(t, "openai", failingOnce({ status: 429, headers, body: {} }));
    assert.match((await verifier.verifyClaims(REQUEST)).claims[1].reason, /a wait of 35\d{5} ms/);
  });
});

describe("OpenAI-compatible servers", () => {
  it("a reasoning model's refused parameters are dropped, once", async (t) => {
    const picky = (request) => {
      const param = ["max_tokens", "temperature"].find((name) => name in request.body);
      return param ? { status: 400, body: { error: { message: "Unsupported.", param } } } : answer(request);
    };
    const { server, verifier } = await withJudge(t, "openai", picky, { model: "thinker", cache_size: 0 });
    assert.deepEqual(outcomes(await verifier.verifyClaims(REQUEST)), ALL_SUPPORTED);
    await verifier.verifyClaims(REQUEST);
    assert.equal(server.requests.length, 4);
    assert.equal(server.requests[3].body.max_completion_tokens, 1344);
  });

  it("a prompt that the server silently shortened gives no verdict", async (t) => {
    const shortened = ({ text, reply }) => ({ body: { ...reply(text), usage: { prompt_tokens: 1024 } } });
    const { server } = await withJudge(t, "openai", shortened);
    const handler = createHandler(await createVerifier({ nli: false, judge: server.judge }), {
      public: true,
      log() {},
    });
    const body = JSON.stringify({ claims: [{ claim: "It rained.", evidence: ["It rained all day. ".repeat(400)] }] });
    const response = await handler(new Request("http://localhost/v1/judge", { method: "POST", body }));
    assert.match((await response.json()).verdicts[0].error, /dropped part of the prompt/);
  });
});

describe("the cap on output tokens", () => {
  const capsOf = (server) => server.requests.map(({ body }) => body.max_tokens);
  const tooLarge = { status: 413, body: { error: { message: "Request too large" } } };

  it("fits a plan that counts it against 8,000 tokens a minute, and is lowered for a smaller one", async (t) => {
    for (const [allowance, requests] of [
      [8000, 1],
      [1500, 2],
    ]) {
      const plan = (request) => (request.body.max_tokens + 500 > allowance ? tooLarge : answer(request));
      const { server, verifier } = await withJudge(t, "openai", plan);
      const result = await verifier.verifyClaims(REQUEST);
      assert.deepEqual(
        [outcomes(result), result.usage.judge_calls, server.requests.length],
        [ALL_SUPPORTED, 1, requests],
      );
    }
  });

  it("is raised once for a model that thinks at length, unless it was set", async (t) => {
    const thinker = (request) =>
      request.body.max_tokens < 4000 ? { body: request.reply("", "length") } : answer(request);
    const sized = await withJudge(t, "openai", thinker);
    assert.deepEqual(outcomes(await sized.verifier.verifyClaims(REQUEST)), ALL_SUPPORTED);
    assert.deepEqual(capsOf(sized.server), [1344, 8192]);
    const set = await withJudge(t, "openai", thinker, { max_output_tokens: 3000 });
    assert.equal((await set.verifier.verifyClaims(REQUEST)).passed, false);
    assert.deepEqual(capsOf(set.server), [3000]);
  });
});

describe("limits", () => {
  it("a repeated check is answered from the cache, and other evidence is not", async (t) => {
    const { server, verifier } = await withJudge(t, "gemini");
    await verifier.verifyClaims(REQUEST);
    const again = await verifier.verifyClaims(REQUEST);
    assert.deepEqual([outcomes(again), again.usage.judge_calls, server.requests.length], [ALL_SUPPORTED, 0, 1]);
    await verifier.verifyClaims({ ...REQUEST, source: REQUEST.source.replace("ahead of", "behind") });
    assert.equal(server.requests.length, 2);
  });

  it("concurrency holds across overlapping checks", async (t) => {
    const slow = async (request) => sleep(100, answer(request));
    const { server, verifier } = await withJudge(t, "gemini", slow, { concurrency: 3, batch_size: 1, cache_size: 0 });
    const results = await Promise.all(Array.from({ length: 5 }, () => verifier.verifyClaims(REQUEST)));
    assert.ok(results.every(({ passed }) => passed));
    assert.equal(server.requests.length, 10);
    assert.ok(server.mostOpen > 1 && server.mostOpen <= 3, `${server.mostOpen} at once`);
  });

  it("claims past max_judge_calls say so", async (t) => {
    const { verifier } = await withJudge(t, "gemini", undefined, { batch_size: 1 }, { max_judge_calls: 1 });
    const { claims } = await verifier.verifyClaims(REQUEST);
    const open = claims.filter(({ status }) => status !== "supported");
    assert.equal(open.length, 1);
    assert.match(open[0].reason, /max_judge_calls/);
  });

  it("an abort closes the connection and frees the slot", async (t) => {
    const controller = new AbortController();
    const abortFirst = (request) => (request.attempt === 1 ? controller.abort() : answer(request));
    const { server, verifier } = await withJudge(t, "gemini", abortFirst, { concurrency: 1 });
    await assert.rejects(verifier.verifyClaims(REQUEST, { signal: controller.signal }), { code: "aborted" });
    await server.requests[0].closed;
    assert.deepEqual(outcomes(await verifier.verifyClaims(REQUEST)), ALL_SUPPORTED);
  });
});

describe("your own function", () => {
  const check = async (judge) => (await createVerifier({ nli: false, judge })).verifyClaims(REQUEST);

  it("may return a model's text, or verdicts", async () => {
    const text = ({ prompt }) => JSON.stringify({ verdicts: supportAll(prompt) });
    assert.deepEqual(outcomes(await check(text)), ALL_SUPPORTED);
    const verdicts = async ({ claims }) => claims.map(() => ({ verdict: "contradicted", quote: REQUEST.source }));
    assert.deepEqual(outcomes(await check(verdicts)), ["supported 1", "contradicted 3", "contradicted 3"]);
  });

  it("supports nothing by throwing, hanging or returning true", async () => {
    let signal;
    const hang = (call) => {
      signal = call.signal;
      return new Promise(() => {});
    };
    for (const [provider, reason] of [
      [() => assert.fail("out of credit"), /function failed: out of credit/],
      [hang, /timed out/],
      [() => true, /no list of verdicts/],
      [() => {}, /no list of verdicts/],
    ]) {
      const { claims } = await check({ provider, timeout_ms: 50 });
      assert.match(claims[1].status, OPEN);
      assert.match(claims[1].reason, reason);
    }
    assert.ok(signal.aborted);
  });
});

it("a judge that cannot work is refused at once, without repeating a key", async () => {
  for (const [judge, message] of [
    [{}, /judge\.api_key/],
    [KEY, /judge: expected/],
    [{ apiKey: KEY }, /apiKey/],
    [{ provider: "bard", api_key: KEY }, /judge\.provider/],
    [{ api_key: `${KEY}\n${KEY}` }, /judge\.api_key/],
  ]) {
    const error = await createVerifier({ judge }).then(assert.fail, (error) => error);
    assert.equal(error.code, "invalid_option");
    assert.match(error.message, message);
    assert.ok(!error.message.includes(KEY));
  }
});
