// Nothing is lost or changed on its way in or out.
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { serialise } from "../../pkg/dist/lib/cli/output.js";
import { parseData } from "../../pkg/dist/lib/cli/parse.js";
import { createHandler } from "../../pkg/dist/lib/http/index.js";
import { TIER_ONE } from "../package/fixtures.mjs";
import { serve } from "../support/server.mjs";
import * as veracade from "../support/veracade.mjs";

const { bin, createVerifier, root, runCli, runProgram, tempFolder, writeFiles } = veracade;
const ACCOUNT = "12345678901234567891";

/** Runs the command line where no file may grow past one block, as on a disk that fills. */
const onFullDisk = (command, cwd) =>
  runProgram("sh", ["-c", `trap '' XFSZ; ulimit -f 1; "$0" "$1" ${command}`, process.execPath, bin], { cwd });

test("a long integer keeps its digits over HTTP, and from a data source", async (t) => {
  const handler = createHandler(await createVerifier({ nli: false }), { public: true, log() {} });
  const body = `{"source": "Account: ${ACCOUNT}", "data": {"account": ${ACCOUNT}}}`;
  const { fields } = await (
    await handler(new Request("http://localhost/v1/extraction", { method: "POST", body }))
  ).json();
  assert.deepEqual([fields[0].value, fields[0].status], [ACCOUNT, "supported"]);

  const store = await serve((_, response) => response.end(`{"account": ${ACCOUNT}}`));
  t.after(store.close);
  assert.deepEqual(await veracade.httpSource({ url: `${store.url}/{id}` })("a"), { record: { account: ACCOUNT } });
});

test("a result that is cut short on its way to a file is an error", async () => {
  const folder = tempFolder({
    "in.json": JSON.stringify({ ...TIER_ONE, entities: Array(20).fill(TIER_ONE.entities[0]) }),
  });
  const { status, stderr } = await onFullDisk("entities in.json --no-nli > out.json", folder);
  assert.equal(status, 2);
  assert.match(stderr, /cannot write the result/);
});

test("a run that fails leaves neither an earlier verification.yaml nor a draft", async () => {
  const folder = tempFolder();
  cpSync(join(root, "examples/answers/output/q-001"), folder, { recursive: true });
  const leftovers = () => readdirSync(folder).filter((name) => name.startsWith("verification"));
  writeFiles(folder, { "verification.yaml": "passed: true\n" });
  assert.equal((await onFullDisk("answer . --no-nli", folder)).status, 2);
  assert.deepEqual(leftovers(), []);
  writeFiles(folder, { "verification.yaml": "passed: true\n", "synthesis.yaml": "answer: [" });
  assert.equal((await runCli(["answer", folder, "--no-nli"])).status, 2);
  assert.deepEqual(leftovers(), []);
});

test("YAML is written so that readers of version 1.1 take it as it is", async () => {
  const values = ["=", "<<", "a\tb", "\uffff", "\ufeffa", 1e-7, 1e21];
  const yaml = await serialise(values, "yaml");
  const items = ['"="', '"<<"', '"a\\tb"', '"\\uffff"', '"\\ufeffa"', "1.0e-7", "1.0e+21"];
  assert.equal(yaml, items.map((item) => `- ${item}`).join("\n"));
  assert.deepEqual(parse(yaml), values);
});

test("in YAML, 12E3 is a code in a request and a number in a config file", async () => {
  assert.deepEqual(await parseData("model: 12E3\nmass: 1.5e3", "a.yaml"), { model: "12E3", mass: 1500 });
  const config = join(tempFolder({ "config.yaml": "max_nli_tokens: 1E5" }), "config.yaml");
  assert.equal((await runCli(["entities", "-c", config], { input: JSON.stringify(TIER_ONE) })).status, 0);
});

test("a key typed in place of the provider is not repeated", async () => {
  const { status, stderr } = await runCli(["entities", "--judge", "sk-secret"], { input: JSON.stringify(TIER_ONE) });
  assert.equal(status, 2);
  assert.match(stderr, /judge\.provider: expected gemini/);
  assert.doesNotMatch(stderr, /secret/);
});

test("Firestore's missing database is not taken for a missing record", async (t) => {
  const message = "The database (default) does not exist for project demo";
  const store = await serve((_, response) => response.writeHead(404).end(JSON.stringify({ error: { message } })));
  t.after(store.close);
  const source = veracade.firestoreSource({ project: "demo", url: store.url });
  await assert.rejects(source("g1"), { code: "source_failed", message: /no such database/ });
});
