// `nli.second`: a real pack reads what the first model leaves in doubt.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier, runCli } from "../support/veracade.mjs";
import { robertaPack } from "./hub-packs.mjs";
import { LABELS, packFolder } from "./support.mjs";

const PAIR = { premise: "The ferry leaves the harbour at dawn.", hypothesis: "The boat departs early in the day." };
const DOUBTFUL = { entailment: 0.6, contradiction: 0.1, neutral: 0.3 };
const SURE = { entailment: 0.01, contradiction: 0.01, neutral: 0.98 };

async function predict(t, options) {
  const verifier = await createVerifier({ threads: 0, ...options });
  t.after(() => verifier.dispose());
  return verifier.predict(PAIR);
}

test("a doubtful pair gets the mean of both readings", async (t) => {
  const alone = await predict(t, {});
  const both = await predict(t, { nli: { predict: () => DOUBTFUL, second: packFolder } });
  for (const label of LABELS) assert.ok(Math.abs(both[label] - (DOUBTFUL[label] + alone[label]) / 2) < 1e-9, label);
});

test("the second pack is not read while the first model is sure", async (t) => {
  const opened = [];
  const { entailment } = await predict(t, { nli: { predict: () => SURE, second: (file) => void opened.push(file) } });
  assert.deepEqual([entailment, opened], [SURE.entailment, []]);
});

test("a second model that cannot load is warned of, or an error if it is required", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const nli = { predict: () => DOUBTFUL, second: "no-such-pack" };
  assert.equal((await predict(t, { nli })).entailment, DOUBTFUL.entailment);
  assert.match(warn.mock.calls[0].arguments[0], /Checks go on without the second model/);
  await assert.rejects(predict(t, { nli, require_model: true }), {
    code: "model_unavailable",
    message: /manifest\.json/,
  });
});

test("a second that is no pack is refused by name", () =>
  assert.rejects(createVerifier({ nli: { second: 7 } }), { code: "invalid_option", message: /^nli\.second:/ }));

test("--second-model changes the doubtful pairs and no others", async () => {
  const hypotheses = ["sails", "leaves before breakfast", "is the first boat of the day", "is a car", "goes early"];
  const input = hypotheses.map((end) => `${JSON.stringify({ ...PAIR, hypothesis: `It ${end}.` })}\n`).join("");
  const entailments = async (...flags) => {
    const { stdout } = await runCli(["predict", "-", "--jsonl", "--format", "json", ...flags], { input });
    return stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).entailment);
  };
  const [alone, both] = [await entailments(), await entailments("--second-model", await robertaPack())];
  const doubtful = alone.map((entailment) => entailment >= 0.15 && entailment <= 0.85);
  assert.deepEqual(new Set(doubtful), new Set([true, false]));
  assert.deepEqual(
    both.map((entailment, at) => entailment !== alone[at]),
    doubtful,
  );
});
