// The real SDK around a scripted model.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { generateText, jsonSchema, Output, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { modelJudge, verificationMiddleware } from "../../pkg/dist/lib/integrations/ai-sdk/index.js";
import { ALL_SUPPORTED, OPEN, outcomes, REQUEST } from "../judge/setup.mjs";
import { supportAll } from "../support/provider.mjs";
import { createVerifier } from "../support/veracade.mjs";
import { collect, OPENS, PARAPHRASE, passages, TICKETS, WRONG_PRICE } from "./evidence.mjs";

const verifier = await createVerifier({ nli: false });
const withModel = await createVerifier();
const prompt = "What do tickets cost?";
const usage = { inputTokens: { total: 10 }, outputTokens: { total: 5 } };
const finish = (unified) => ({ finishReason: { unified, raw: unified }, usage });
const written = (text, reason = "stop") => ({ content: [{ type: "text", text }], warnings: [], ...finish(reason) });
const streamed = (text) => ({
  stream: ReadableStream.from([
    { type: "text-start", id: "a" },
    ...text.match(/.{1,3}/gs).map((delta) => ({ type: "text-delta", id: "a", delta })),
    { type: "text-end", id: "a" },
    { type: "finish", ...finish("stop") },
  ]),
});

function scripted(replies, options = { passages }, using = verifier) {
  const next = async () => replies.shift();
  const inner = new MockLanguageModelV4({ doGenerate: next, doStream: next });
  return { inner, model: wrapLanguageModel({ model: inner, middleware: verificationMiddleware(using, options) }) };
}

describe("generateText", () => {
  it("asks again with the problems, and counts both calls' tokens", async () => {
    const { inner, model } = scripted([written(WRONG_PRICE), written(TICKETS)]);
    const { text, providerMetadata, usage } = await generateText({ model, prompt });
    assert.deepEqual([text, providerMetadata.veracade.passed, providerMetadata.veracade.attempts], [TICKETS, true, 2]);
    assert.equal(usage.inputTokens, 20);
    assert.match(inner.doGenerateCalls[1].prompt.at(-1).content[0].text, /\$21/);
  });

  it("gates the last answer when the retries are spent", async () => {
    const { model } = scripted(Array(2).fill(written(`${WRONG_PRICE} ${OPENS}`)), {
      passages: async () => passages,
      max_retries: 1,
    });
    const { text, providerMetadata } = await generateText({ model, prompt });
    assert.deepEqual([text, providerMetadata.veracade.passed, providerMetadata.veracade.attempts], [OPENS, false, 2]);
  });

  it("says so when nothing is left of the answer", async () => {
    const { model } = scripted([written(WRONG_PRICE)], { passages, max_retries: 0, fallback: "Ask at the desk." });
    const { text, finishReason } = await generateText({ model, prompt });
    assert.deepEqual([text, finishReason], ["Ask at the desk.", "content-filter"]);
  });

  it("with retry_on refuted, does not ask again about a mere doubt", async () => {
    const { inner, model } = scripted([written(`${TICKETS} ${PARAPHRASE}`)], {
      passages,
      retry_on: "refuted",
      require_citations: true,
    });
    await generateText({ model, prompt });
    assert.equal(inner.doGenerateCalls.length, 1);
  });

  it("reads the text that a provider's search cites, and holds nothing against a search that cites none", async () => {
    const searched = (providerMetadata) => {
      const reply = written(TICKETS);
      reply.content.unshift({ type: "source", sourceType: "url", id: "s", url: "https://a.example", providerMetadata });
      return generateText({ model: scripted([reply], { passages: [OPENS] }, withModel).model, prompt });
    };
    assert.equal((await searched({ anthropic: { citedText: TICKETS } })).text, TICKETS);
    assert.equal((await searched()).text, `${TICKETS} [unverified]`);
  });

  it("takes evidence from the call, and verifies nothing without any", async () => {
    const passed = async (providerOptions) => {
      const { model } = scripted([written(TICKETS)], { max_retries: 0 });
      return (await generateText({ model, prompt, providerOptions })).providerMetadata.veracade.passed;
    };
    assert.deepEqual([await passed({ veracade: { passages } }), await passed()], [true, false]);
  });

  it("believes an action only if its tool succeeded", async () => {
    const call = { type: "tool-call", toolCallId: "1", toolName: "cancel_order", input: '{"order": "A17"}' };
    const outcome = "Order A17 has been cancelled.";
    const passed = async (execute) => {
      const replies = [
        { content: [call], warnings: [], ...finish("tool-calls") },
        written("I have cancelled order A17."),
      ];
      const model = scripted(replies, { max_retries: 0 }, withModel).model;
      const tools = { cancel_order: tool({ inputSchema: jsonSchema({ type: "object" }), execute }) };
      const result = await generateText({ model, prompt: "Cancel order A17.", tools, stopWhen: stepCountIs(2) });
      return result.providerMetadata.veracade.passed;
    };
    assert.deepEqual(
      [await passed(async () => outcome), await passed(() => Promise.reject(new Error(outcome)))],
      [true, false],
    );
  });

  it("leaves structured output alone", async () => {
    const { model } = scripted([written('{"price": 21}')]);
    const result = await generateText({
      model,
      prompt,
      output: Output.object({ schema: jsonSchema({ type: "object" }) }),
    });
    assert.deepEqual([result.output, result.providerMetadata?.veracade], [{ price: 21 }, undefined]);
  });
});

describe("streamText", () => {
  const answer = `${OPENS} ${WRONG_PRICE} ${PARAPHRASE}`;

  it("goes through the gate, and reports each sentence", async () => {
    const result = streamText({ model: scripted([streamed(answer)]).model, prompt });
    assert.deepEqual(await collect(result.textStream), [`${OPENS} `, `${PARAPHRASE} [unverified]`]);
    const { passed, sentences } = (await result.providerMetadata).veracade;
    assert.deepEqual([passed, sentences.map(({ action }) => action)], [false, ["release", "hold", "mark"]]);
  });

  it("joins the blocks into which a provider cuts a sentence at its citations", async () => {
    const blocks = ["It is false that ", "tickets cost $12", "."].flatMap((delta, at) => [
      { type: "text-start", id: `${at}` },
      { type: "text-delta", id: `${at}`, delta },
      { type: "text-end", id: `${at}` },
    ]);
    const stream = ReadableStream.from([...blocks, { type: "finish", ...finish("stop") }]);
    const result = streamText({ model: scripted([{ stream }], { passages, on_doubtful: "hold" }).model, prompt });
    assert.deepEqual([await result.text, await result.finishReason], ["", "content-filter"]);
    assert.equal((await result.providerMetadata).veracade.sentences.length, 1);
  });

  for (const text of [answer, `${OPENS} ${WRONG_PRICE}`]) {
    it(`finishes cleanly when it is stopped in "${text}"`, async () => {
      const result = streamText({ model: scripted([streamed(text)], { passages, on_refuted: "stop" }).model, prompt });
      assert.deepEqual([await result.text, await result.finishReason], [`${OPENS} `, "content-filter"]);
    });
  }
});

describe("a model as the judge", () => {
  async function judgedBy(reason) {
    const doGenerate = async ({ prompt }) => {
      const verdicts = supportAll(prompt.at(-1).content[0].text);
      return written(`\`\`\`json\n${JSON.stringify({ verdicts })}\n\`\`\``, reason);
    };
    const model = new MockLanguageModelV4({ doGenerate });
    return {
      model,
      result: await (await createVerifier({ nli: false, judge: modelJudge(model) })).verifyClaims(REQUEST),
    };
  }

  it("is given the schema, and its tokens are reported", async () => {
    const { model, result } = await judgedBy("stop");
    assert.deepEqual([outcomes(result), result.usage.judge_tokens], [ALL_SUPPORTED, { input: 10, output: 5 }]);
    assert.deepEqual(model.doGenerateCalls[0].responseFormat.schema.required, ["verdicts"]);
  });

  it("supports nothing if it was cut off", async () => {
    const { result } = await judgedBy("length");
    assert.match(result.claims[1].status, OPEN);
    assert.match(result.claims[1].reason, /did not finish \(length\)/);
  });
});
