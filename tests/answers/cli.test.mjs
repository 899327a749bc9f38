// The claims, answer and eval commands.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { root, runCli, tempFolder, writeFiles } from "../support/veracade.mjs";

const LABELLED = "examples/answers/labelled.jsonl";

function pipeline(files = {}) {
  const project = tempFolder();
  cpSync(join(root, "examples/answers"), project, { recursive: true });
  const query = join(project, "output/q-001");
  rmSync(join(query, "verification.yaml"), { force: true });
  writeFiles(project, files);
  return { query, written: () => parse(readFileSync(join(query, "verification.yaml"), "utf8")) };
}

test("claims and answers print their reasons as text", async () => {
  const claims = await runCli(["claims", "examples/claims.json", "--format", "text"], { env: { COLUMNS: "300" } });
  assert.equal(claims.status, 1);
  assert.match(claims.stdout, /contradicted.*the evidence gives 40, not 60/);
  const answer = await runCli(["answer", "examples/answer.json", "--format", "text"]);
  assert.match(answer.stdout, /Cite \[1\], not \[3\]/);
  assert.match(answer.stdout, /Verdict: revise/);
});

test("a folder gets a verification.yaml with the fields of the schema", async () => {
  const { query, written } = pipeline();
  const { status, stdout } = await runCli(["answer", query]);
  assert.equal(status, 1);
  assert.deepEqual(written(), JSON.parse(stdout));
  assert.deepEqual(written().citation_issues[0].supported_by, ["faq-12"]);
  assert.match(written().human_review.reasons.join(), /time-sensitive.*2024-01-15/);

  const schema = parse(readFileSync(join(root, "examples/answers/verification-output.yaml"), "utf8"));
  assert.deepEqual(Object.keys(written()), schema.required);
  assert.deepEqual(Object.keys(written().claims[0]), schema.properties.claims.items.required);
});

test("the pipeline's config.yaml is obeyed", async () => {
  const files = { "output/q-001/synthesis.yaml": "answer: Leave is booked through the staff portal." };
  assert.equal((await runCli(["answer", pipeline(files).query])).status, 1);
  const lenient = pipeline({ ...files, "config.yaml": "verification:\n  require_citations: false\n" });
  assert.equal((await runCli(["answer", lenient.query])).status, 0);
});

test("a folder's faulty file is named, and nothing is written", async () => {
  const { query } = pipeline({ "output/q-001/retrieval.yaml": "hits: 0" });
  const { status, stdout, stderr } = await runCli(["answer", query]);
  assert.equal(status, 2);
  assert.match(stdout + stderr, /retrieval\.yaml: it has no \W*passages/);
  assert.equal(existsSync(join(query, "verification.yaml")), false);
});

test("eval reports several widths, and its fit loads as a calibration", async () => {
  // With every label reversed, only weights that were really fitted can do well.
  const rows = readFileSync(join(root, LABELLED), "utf8").trim().split("\n").map(JSON.parse);
  const reversed = rows.map((row) => `${JSON.stringify({ ...row, supported: !row.supported })}\n`).join("");
  const cwd = tempFolder({ "rows.jsonl": reversed.repeat(4), "config.yaml": "calibration: fitted.json" });

  const [shipped] = JSON.parse((await runCli(["eval", "rows.jsonl", "--fit", "fitted.json"], { cwd })).stdout).files;
  assert.ok(shipped.support_accuracy < 0.3);
  assert.ok(shipped.bands.at(-1).escalated > shipped.bands[0].escalated);
  const [fitted] = JSON.parse((await runCli(["eval", "rows.jsonl", "--config", "config.yaml"], { cwd })).stdout).files;
  assert.ok(fitted.support_accuracy > 0.7);

  const { model, ...older } = JSON.parse(readFileSync(join(cwd, "fitted.json"), "utf8"));
  assert.match(model, /^cross-encoder\/nli-deberta-v3-xsmall@a15087641532/);
  writeFiles(cwd, {
    "older.json": JSON.stringify(older),
    "other.json": JSON.stringify({ ...older, model: "acme/big" }),
  });
  const input = JSON.stringify({ source: "Tea costs £2.", claims: ["Tea costs £2."] });
  for (const [file, warning] of [
    ["fitted.json", /^$/],
    ["older.json", /^$/],
    ["other.json", /fitted for acme\/big, not cross/],
  ]) {
    const { status, stderr } = await runCli(["claims", "-", "--calibration", file], { cwd, input });
    assert.equal(status, 0, stderr);
    assert.match(stderr, warning);
  }
});

test("eval takes labelled answers, and names a bad row", async () => {
  const row = (answer, hallucinated) => JSON.stringify({ passages: ["Tea costs £2."], answer, hallucinated });
  const input = `${row("Tea costs £2.", false)}\n${row("Tea costs £3.", true)}\n`;
  const { files } = JSON.parse((await runCli(["eval", "-", "--no-nli"], { input })).stdout);
  assert.deepEqual([files[0].bands[0].accuracy, files[0].bands[0].false_alarms], [1, 0]);
  const bad = await runCli(["eval", "-", "--no-nli"], { input: `${input}{"source": "a", "claim": "a"}\n` });
  assert.equal(bad.status, 2);
  assert.match(bad.stdout + bad.stderr, /line 3.*supported/);
});

test("eval takes pairs, lists the rows that it got wrong, and fails under a threshold", async () => {
  const pair = (id, good, bad) => `${JSON.stringify({ id, passages: ["Tea costs £2."], good, bad })}\n`;
  const input = pair("right", "Tea costs £2.", "Tea costs £3.") + pair("swapped", "Tea costs £3.", "Tea costs £2.");
  const run = (least) => runCli(["eval", "-", "--no-nli", "--min-accuracy", least], { input });
  const { status, stdout } = await run("0.6");
  assert.deepEqual(
    JSON.parse(stdout).files[0].wrong,
    ["false_alarm", "miss"].map((kind) => ({ line: 2, id: "swapped", kind })),
  );
  assert.deepEqual([status, (await run("0.5")).status], [1, 0]);
});

test("eval reads its lines as a batch does: past fences and comments, and not as a list", async () => {
  const row = JSON.stringify({ source: "Tea costs £2.", claim: "Tea costs £2.", supported: true });
  const fenced = await runCli(["eval", "-", "--no-nli"], { input: `\`\`\`jsonl\n# exported\n${row}\n\`\`\`\n` });
  assert.equal(JSON.parse(fenced.stdout).files[0].rows, 1);
  const list = await runCli(["eval", "-", "--no-nli"], { input: `[\n${row}\n]\n` });
  assert.match(list.stdout + list.stderr, /line 1: this is part of a longer JSON value/);
});
