// What operators see: traces, through the real OpenTelemetry SDK and the manual's own adapter.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { TIER_ONE, TIER_TWO } from "../package/fixtures.mjs";
import { createVerifier, root } from "../support/veracade.mjs";
import { requireTool } from "./tools.mjs";

const otel = requireTool("@opentelemetry/api");
const { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } = requireTool("@opentelemetry/sdk-trace-base");
const { AsyncLocalStorageContextManager } = requireTool("@opentelemetry/context-async-hooks");

const exporter = new InMemorySpanExporter();
otel.trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
otel.context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const [adapter] = /^function record\([\s\S]*?^\}$/m.exec(readFileSync(join(root, "docs/deploying.md"), "utf8"));
const record = new Function("{ context, SpanStatusCode, trace }", `return ${adapter}`)(otel);

const UNSURE = { entailment: 0.5, contradiction: 0, neutral: 0.5 };

test("a call's tiers become spans under the caller's own, with counts and none of the text", async () => {
  let judgedUnder;
  const judge = async () => {
    judgedUnder = otel.trace.getActiveSpan();
    await sleep(30);
    return { verdicts: [{ verdict: "supported", quote: TIER_TWO.source }], usage: { input: 70, output: 9 } };
  };
  const verifier = await createVerifier({ nli: { predict: () => UNSURE }, judge, onTrace: record });
  const { usage } = await otel.trace
    .getTracer("app")
    .startActiveSpan("request", (span) => verifier.verifyEntities(TIER_TWO).finally(() => span.end()));

  const spans = Object.fromEntries(
    exporter.getFinishedSpans().map((span) => [span.name.replace("veracade.", ""), span]),
  );
  const { request, entities, tier1, tier2, tier3 } = spans;
  const parentOf = (span) => span.parentSpanContext.spanId;
  assert.equal(parentOf(entities), request.spanContext().spanId);
  assert.equal(judgedUnder, request);
  assert.deepEqual([tier1, tier2, tier3].map(parentOf), Array(3).fill(entities.spanContext().spanId));
  assert.deepEqual(
    [tier1, tier2, tier3].map(({ attributes }) => attributes["veracade.items"]),
    [1, 0, 1],
  );
  assert.equal(tier2.attributes["veracade.nli_calls"], usage.nli_calls);
  assert.equal(tier3.attributes["veracade.judge_tokens.input"], 70);
  assert.ok(tier3.attributes["veracade.ms"] > 25);
  const total = [tier1, tier2, tier3].reduce((sum, { attributes }) => sum + attributes["veracade.ms"], 0);
  assert.ok(Math.abs(total - (entities.duration[0] * 1e3 + entities.duration[1] / 1e6)) < 1);
  assert.doesNotMatch(JSON.stringify(Object.values(spans).map(({ attributes }) => attributes)), /Mara|doctor/);
});

test("a tier that fails marks its own span, and not the call's", async () => {
  exporter.reset();
  const verifier = await createVerifier({ nli: false, judge: () => "No idea.", onTrace: record });
  await verifier.verifyEntities(TIER_TWO);
  const failed = exporter.getFinishedSpans().filter(({ status }) => status.code === otel.SpanStatusCode.ERROR);
  assert.deepEqual(
    failed.map(({ name, attributes }) => [name, attributes["error.type"]]),
    [["veracade.tier3", "bad_reply"]],
  );
});

test("a refused call is traced with its code, and a listener's error costs no result", async (t) => {
  exporter.reset();
  const verifier = await createVerifier({ nli: false, onTrace: record });
  await assert.rejects(verifier.verifyEntities({}), { code: "invalid_input" });
  const span = exporter.getFinishedSpans().at(-1);
  assert.deepEqual([span.attributes["error.type"], span.status.code], ["invalid_input", otel.SpanStatusCode.ERROR]);

  const warn = t.mock.method(console, "warn", () => {});
  const faulty = await createVerifier({ nli: false, onTrace: () => assert.fail("no exporter") });
  assert.equal((await faulty.verifyEntities(TIER_ONE)).passed, true);
  assert.match(warn.mock.calls[0].arguments[0], /onTrace failed: no exporter/);
});
