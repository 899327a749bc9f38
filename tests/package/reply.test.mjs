// One reading of a model's reply, for files, batches and generateVerified.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseData } from "../../pkg/dist/lib/cli/parse.js";
import { generateVerified, runCli } from "../support/veracade.mjs";
import { TIER_ONE } from "./fixtures.mjs";

const DATA = JSON.stringify(TIER_ONE);
const DRAFT = '```json\n{"draft": true}\n```';
const REPLIES = [
  DATA,
  `~~~json\n${DATA}\n~~~`,
  `<think>\nPerhaps:\n${DRAFT}\n</think>\n\n\`\`\`json\n${DATA}\n\`\`\``,
  `<reasoning>{"draft": true}</reasoning>${DATA}`,
  `<thinking>\n{"draft": true}\n</thinking>\n${DATA}`,
];

const generated = (reply) =>
  generateVerified({ generate: () => reply, verify: () => ({ passed: true }), json: true, max_retries: 0 });
const asBatch = (input) => runCli(["entities", "--no-nli", "--jsonl"], { input });

test("the data is what follows the thinking, bare or in either fence", async () => {
  for (const reply of REPLIES) {
    assert.deepEqual(await parseData(reply, "-"), TIER_ONE, reply);
    assert.deepEqual(await generated(reply), TIER_ONE, reply);
    const { status, stdout } = await asBatch(reply);
    assert.deepEqual([status, stdout.trim().split("\n").length], [0, 1], reply);
  }
});

test("a draft in thinking that never ends is not taken", async () => {
  const reply = `<think>\n\`\`\`json\n${DATA}\n\`\`\``;
  await assert.rejects(parseData(reply, "-"), /thinking has no end/);
  assert.equal(await generated(reply), null);
  assert.match((await asBatch(reply)).stderr, /thinking has no end/);
});

test("a tag inside a string is text", async () => {
  const data = { answer: "<think>a</think> b" };
  assert.deepEqual(await parseData(JSON.stringify(data), "-"), data);
  assert.deepEqual(await parseData(`answer: "${data.answer}"`, "a.yaml"), data);
  assert.deepEqual(await generated(JSON.stringify(data)), data);
  assert.deepEqual(await generated(`\`\`\`json\n${JSON.stringify(data)}\n\`\`\``), data);
});
