// The extraction job through the built package, with the real model.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createVerifier, runCli, runProgram } from "../support/veracade.mjs";
import { cachedModel, loadDocuments, measure, percent } from "./measure.mjs";

const verifier = await createVerifier();
after(() => verifier.dispose());

const LEASE = "🙂 The lease renews automatically. Tenant shall pay rent of $900 per month and a deposit of $1,200.";
const EXAMPLE = ["extraction", "examples/extraction/invoice.json", "--source", "examples/extraction/invoice.txt"];

async function outcomes(source, data) {
  const { fields } = await verifier.verifyExtraction({ source, data });
  return fields.map(({ status, tier }) => (status === "supported" ? tier : false));
}

test("terms in prose are settled by the model, each in its own role", async () => {
  assert.deepEqual(await outcomes(LEASE, { auto_renew: true, rent: 900, deposit: 1200 }), [2, 2, 2]);
  const wrong = { auto_renew: false, rent: 1200, deposit: 900, annual_rent: 900 };
  assert.deepEqual(await outcomes(LEASE, wrong), [false, false, false, false]);
});

test("a null that a sentence fills is an omission, with UTF-16 offsets", async () => {
  const data = { rent: 900, deposit: null, late_fee: null };
  const { passed, omissions } = await verifier.verifyExtraction({ source: LEASE, data });
  const found = omissions.map(({ path, evidence: [{ start, end }] }) => [path, LEASE.slice(start, end)]);
  assert.deepEqual([passed, found], [false, [["/deposit", "$1,200"]]]);
});

test("a form of more fields than an entity may have needs no model", async () => {
  const data = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`reading_${index}`, index * 3]));
  const source = Object.values(data).map((value, index) => `Reading ${index}: ${value}`);
  const { passed, fields, usage } = await verifier.verifyExtraction({ source: source.join("\r\n"), data });
  assert.deepEqual([passed, fields.length, usage.nli_calls], [true, 50, 0]);
});

test("only what the lower tiers leave open goes to the judge", async () => {
  const asked = [];
  const judge = ({ claims }) => {
    asked.push(...claims.map(({ claim }) => claim));
    return claims.map(() => ({ verdict: "supported", quote: "Ask for Orla", reason: "" }));
  };
  const judged = await createVerifier({ judge });
  const source = "Total: $40\n\nAsk for Orla at the desk.";
  const { fields } = await judged.verifyExtraction({ source, data: { total: 40, concierge: "Orla" } });
  judged.dispose();
  assert.deepEqual([fields.map(({ tier }) => tier), asked], [[1, 3], ["The concierge is Orla."]]);
});

test("the command takes the data and its source as two files, and prints omissions", async () => {
  const { status, stdout } = await runCli([...EXAMPLE, "--format", "text", "--skip", "/currency,/lines/*/unit_price"]);
  assert.equal(status, 1);
  assert.match(stdout, /\/buyer\/name = "Orla Docks" +✗ contradicted/);
  assert.match(stdout, /Not passed: 5 supported, 2 contradicted; 2 omitted/);
});

test("the zod example finds its four mistakes", async () => {
  const { stdout, stderr } = await runProgram(process.execPath, ["examples/extraction/zod.mjs"]);
  assert.deepEqual(stdout.match(/^\S+/gm), ["/buyer/name", "/lines/0/quantity", "/due_date", "/lines"], stderr);
});

test("at least 85% of true fields are supported, and at most 5% of false ones", async () => {
  const documents = [...loadDocuments("development"), ...loadDocuments("held-out")];
  assert.ok(documents.length >= 30);
  const trials = await measure(documents, await cachedModel());
  assert.ok(percent(trials["true fields supported"]) >= 85);
  assert.ok(percent(trials["false fields supported"]) <= 5);
});

test("a relation is supported only in its own direction", async () => {
  const source = "In March, Corvid Systems acquired Lumen Works.";
  const holds = async (subject, object) =>
    (await outcomes(source, [{ subject, predicate: "acquired", object }])).every(Boolean);
  assert.deepEqual(
    [await holds("Corvid Systems", "Lumen Works"), await holds("Lumen Works", "Corvid Systems")],
    [true, false],
  );
});
