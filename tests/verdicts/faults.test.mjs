// What a result says is wrong, and where its evidence stands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";

const verifier = await createVerifier({
  nli: { predict: () => ({ entailment: 0, contradiction: 0, neutral: 1 }) },
  require_citations: false,
});

test("a fault marks the wrong words in the caller's own text", async () => {
  const answer = "🙂 The ferry leaves at noon [1]. A ticket costs **$15** [1].";
  const passages = [
    { id: "1", text: "The ferry leaves at noon." },
    { id: "1", text: "A ticket costs $12." },
  ];
  const [right, wrong] = (await verifier.verifyAnswer({ passages, answer })).claims;
  const start = answer.indexOf("$15");
  assert.equal(right.faults, undefined);
  assert.deepEqual(wrong.faults, [{ code: "value_mismatch", start, end: start + 3, text: "$15", actual: "$12" }]);
  assert.deepEqual(
    [right, wrong].map(({ evidence }) => evidence[0].passage_index),
    [0, 1],
  );
});

test("fields and properties have the same codes, and evidence in JSON has its path", async () => {
  const source = JSON.stringify({
    ships: [
      { name: "Orla", "crew/size": 9 },
      { name: "Rosa", fare: 12 },
    ],
  });
  const { entities } = await verifier.verifyEntities({
    source,
    entities: [
      { name: "Rosa", properties: { fare: 15, built: 1950 } },
      { name: "Orla", properties: { "crew/size": 9 } },
    ],
  });
  const [fare, built] = entities[0].properties;
  assert.deepEqual(fare.faults, [{ code: "value_mismatch", text: "15", actual: "12" }]);
  assert.deepEqual(built.faults, [{ code: "value_absent", text: "1950" }]);
  assert.deepEqual(
    [fare, entities[1].properties[0]].map(({ evidence }) => evidence[0].path),
    ["/ships/1/fare", "/ships/0/crew~1size"],
  );
  const { fields } = await verifier.verifyExtraction({ source: "Fare: 12", data: { fare: 15 } });
  assert.deepEqual(fields[0].faults, fare.faults);
});

test("an entity's other keys are listed as ignored", async () => {
  const { entities } = await verifier.verifyEntities({
    source: "Rosa sails.",
    entities: [{ name: "Rosa", founded: 1950 }],
  });
  assert.deepEqual(entities[0].ignored, ["founded"]);
});

test("a draft in a model's thinking is not what is checked", async () => {
  const data = '<think>```json\n{"fare": 12}\n```</think>\n~~~json\n{"fare": 15}\n~~~';
  const { fields } = await verifier.verifyExtraction({ source: "Fare: 12", data });
  assert.deepEqual(
    fields.map(({ value, status }) => [value, status]),
    [[15, "contradicted"]],
  );
});

test("HTML is read by its attributes and character references", async () => {
  const source = `<form><p>Name: Du&scaron;an</p><p>Age: <input data-value="99" value="40"></p>
    <p><input type="checkbox" class="unchecked"> Firewood</p><p><input type=checkbox checked> Linen</p></form>`;
  const { fields } = await verifier.verifyExtraction({
    source,
    data: { name: "Dušan", age: 40, firewood: false, linen: true },
  });
  assert.deepEqual(
    fields.map(({ status }) => status),
    Array(4).fill("supported"),
  );
});
