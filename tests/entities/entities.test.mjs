// The entities job through the built package, with the real model.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createVerifier, runCli } from "../support/veracade.mjs";

const verifier = await createVerifier();
after(() => verifier.dispose());

async function property(source, name, key, value) {
  const { entities } = await verifier.verifyEntities({ source, entities: [{ name, properties: { [key]: value } }] });
  return entities[0].properties[0];
}

test("a name in the source is settled at Tier 1, and the result has every field", async () => {
  const source = "🙂 The supplier is NORRVIK  LABS, INC.";
  const result = await verifier.verifyEntities({ source, entities: [{ id: "a", name: "Norrvik Labs Inc" }] });
  const [{ confidence, overall_confidence, reason, evidence, ...rest }] = result.entities;
  assert.deepEqual(rest, {
    id: "a",
    name: "Norrvik Labs Inc",
    verified: true,
    status: "supported",
    tier: 1,
    properties: [],
  });
  assert.ok(confidence >= 0.95 && overall_confidence === confidence && reason);
  assert.equal(source.slice(evidence[0].start, evidence[0].end), "NORRVIK  LABS, INC");
  assert.deepEqual([result.passed, result.usage], [true, { nli_calls: 0, judge_calls: 0 }]);
});

test("a name that the source gives in other words is settled at Tier 2", async () => {
  const source = "Two doctors and a nurse examined the patient.";
  const { entities } = await verifier.verifyEntities({
    source,
    entities: [{ name: "A physician" }, { name: "Fenwick Marine" }],
  });
  assert.deepEqual(
    entities.map(({ verified, tier }) => [verified, tier]),
    [
      [true, 2],
      [false, 2],
    ],
  );
});

test("what the next sentence says of another name is not the entity's", async () => {
  for (const [source, name, key, own, others] of [
    ["Kestrel Bonds is rated BBB+. Its rival Osprey Credit is rated BBB-.", "Kestrel Bonds", "rating", "BBB+", "BBB-"],
    ["Lake Orn is 40 m deep. Nearby Lake Tal is 85 m deep.", "Lake Orn", "depth", "40 m", "85 m"],
  ]) {
    assert.equal((await property(source, name, key, own)).status, "supported", source);
    assert.equal((await property(source, name, key, others)).faults[0].code, "wrong_subject", source);
  }
});

test("a value counts only for its own entity and key", async () => {
  const source = "Ada Rook was born in Leeds and died in Hull. Tom Vale was born in Cork.";
  const verified = async (key, value) => (await property(source, "Ada Rook", key, value)).verified;
  assert.deepEqual(
    [await verified("birthPlace", "Leeds"), await verified("birthPlace", "Cork"), await verified("birthPlace", "Hull")],
    [true, false, false],
  );
});

test("a pronoun is resolved, however far into the source it stands", async () => {
  const source = `${"The garden is watered each morning. ".repeat(3000)}Ada Rook is a sculptor. She was born in Leeds.`;
  const { status, tier, evidence } = await property(source, "Ada Rook", "birthPlace", "Leeds");
  assert.deepEqual([status, tier, evidence[0].text], ["supported", 2, "She was born in Leeds."]);
});

test("dates match in any format, and a day's difference is a contradiction", async () => {
  const source = "Ada Rook was born on the 3rd of March 1961.";
  assert.equal((await property(source, "Ada Rook", "birthDate", "1961-03-03")).status, "supported");
  const wrong = await property(source, "Ada Rook", "birthDate", "1961-03-04");
  assert.deepEqual([wrong.status, wrong.tier], ["contradicted", 1]);
});

test("life dates in brackets are a birth and a death, in that order", async () => {
  const source = "Ada Rook (1904–1988) was an English sculptor.";
  const verified = async (key, value) => (await property(source, "Ada Rook", key, value)).verified;
  assert.deepEqual(
    [await verified("birthYear", 1904), await verified("deathYear", 1988), await verified("birthYear", 1988)],
    [true, true, false],
  );
});

test("labelled fields are bound at Tier 1, by value", async () => {
  const source = "Order 512\nTotal: £1,200.50\nDeposit: £200\nDelivery date: 2 June 2026";
  const properties = { total: 1200.5, delivery_date: "2026-06-02", deposit: 1200.5 };
  const { entities, usage } = await verifier.verifyEntities({ source, entities: [{ name: "Order 512", properties }] });
  assert.deepEqual(
    entities[0].properties.map(({ status }) => status),
    ["supported", "supported", "contradicted"],
  );
  assert.equal(usage.nli_calls, 0);
});

test("a missing field is refused by name", async () => {
  await assert.rejects(verifier.verifyEntities({ source: "x", entities: [{ type: "Person" }] }), {
    code: "invalid_input",
    message: /entities\[0\].*name/,
  });
});

test("the command finds the example's three faults and exits with 1", async () => {
  const { status, stdout } = await runCli(["entities", "examples/entities.json"]);
  const items = JSON.parse(stdout).entities.flatMap((entity) => [entity, ...entity.properties]);
  assert.deepEqual(
    items.filter((item) => !item.verified).map((item) => item.key ?? item.name),
    ["founded", "headquarters", "Fenwik Capital"],
  );
  assert.equal(status, 1);
});
