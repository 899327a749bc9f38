import assert from "node:assert/strict";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createHandler } from "../../pkg/dist/lib/http/index.js";
import { createVerifier } from "../support/veracade.mjs";
import { PAIR, post, refusal, TOKEN } from "./requests.mjs";

const CLAIMS = { claims: [{ claim: "a", evidence: ["b"] }] };

async function handle(options, verifierOptions = { nli: false }) {
  const handler = createHandler(await createVerifier(verifierOptions), { token: TOKEN, log() {}, ...options });
  return (path, init) => handler(new Request(`http://localhost${path}`, init));
}

it("a server without the model or a judge says so", async () => {
  const send = await handle();
  assert.deepEqual(await (await send("/health")).json(), { status: "model_off" });
  assert.equal(await refusal(send("/predict", post(PAIR))), "503 model_unavailable");
  assert.equal(await refusal(send("/v1/judge", post(CLAIMS))), "501 judge_not_configured");
});

it("one route can be public while the rest need the token", async () => {
  const send = await handle({ public: ["/v1/judge"] }, { nli: false, judge: () => [{ verdict: "unsupported" }] });
  assert.equal((await send("/v1/judge", post(CLAIMS, { authorization: "" }))).status, 200);
  assert.equal(await refusal(send("/predict", post(PAIR, { authorization: "" }))), "401 unauthorised");
});

it("an endless body is refused without being read to its end", async () => {
  const send = await handle({ max_body_bytes: 5000 });
  let sent = 0;
  const pull = (controller) => {
    sent += 1000;
    controller.enqueue(new Uint8Array(1000));
  };
  const init = { ...post(""), body: new ReadableStream({ pull }), duplex: "half" };
  assert.equal(await refusal(send("/predict", init)), "413 limit_exceeded");
  assert.ok(sent <= 8000);
});

it("large requests take turns, and those past the backlog are told to retry", async () => {
  let [working, mostWorking] = [0, 0];
  let onReply;
  const firstReply = new Promise((resolve) => (onReply = resolve));
  const predict = async () => {
    mostWorking = Math.max(mostWorking, ++working);
    await firstReply;
    await sleep(50);
    working--;
    return { entailment: 1, contradiction: 0, neutral: 0 };
  };
  const send = await handle({}, { nli: { predict } });
  const large = async () =>
    (await send("/predict", post({ ...PAIR, padding: " ".repeat(1_000_000) })).finally(onReply)).status;

  assert.deepEqual((await Promise.all(Array.from({ length: 5 }, large))).sort(), [200, 200, 200, 200, 503]);
  assert.equal(mostWorking, 1);
  assert.equal(await large(), 200);
});

it("a mistyped guard is refused by name", async () => {
  for (const options of [
    { tokn: "x" },
    { public: "false" },
    { cors_origins: ["app.example"] },
    { max_body_bytes: Number.NaN },
  ]) {
    await assert.rejects(handle(options), {
      code: "invalid_option",
      message: new RegExp(`^${Object.keys(options)[0]}:`),
    });
  }
});
