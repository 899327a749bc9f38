import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";
import { forAll } from "./random.mjs";
import { LAYOUTS, people, sentence, srt } from "./requests.mjs";

const tierOne = await createVerifier({ nli: false });
/** The worst model there could be: only the rules stand between a wrong value and `supported`. */
const credulous = await createVerifier({ nli: { predict: () => ({ entailment: 1, contradiction: 0, neutral: 0 }) } });

/** A key, and the shape of its value, in which # is a digit. */
const VALUES = [
  ["fee", "$#,###.##"],
  ["fee", "€###"],
  ["revenue", "$#.# million"],
  ["share", "##.#%"],
  ["weight", "### kg"],
  ["headcount", "#####"],
  ["founding year", "19##"],
  ["start date", "1# March 20##"],
  ["start date", "20##-0#-1#"],
  ["start time", "1#:3#"],
  ["phone number", "+44 20 7### ####"],
  ["order number", "KX-######"],
  ["account number", "####################"],
];

/** A value, and the same with one digit changed. No digit is 0, as a trailing zero may mean rounding. */
function changedValue(random) {
  const [key, shape] = random.pick(VALUES);
  const stated = [...shape].map((mark) => (mark === "#" ? random.between(1, 9) : mark));
  const place = random.pick([...shape.matchAll(/#/g)]).index;
  const changed = stated.with(place, 1 + ((stated[place] + random.below(8)) % 9));
  return { key, stated: stated.join(""), changed: changed.join(""), isField: random.below(2) === 0 };
}

const statement = (key, value) => `The ${key} of Norvale is ${value}.`;
const sourceOf = ({ key, stated, isField }) => (isField ? `Name: Norvale\n${key}: ${stated}` : statement(key, stated));

/** For each method, a request that sets `value` against what the case states. */
const CLAIMING = {
  verifyEntities: (truth, value) => ({
    source: sourceOf(truth),
    entities: [{ name: "Norvale", properties: { [truth.key]: value } }],
  }),
  verifyExtraction: (truth, value) => ({ source: sourceOf(truth), data: { [truth.key]: value } }),
  verifyClaims: (truth, value) => ({ source: sourceOf(truth), claims: [statement(truth.key, value)] }),
  verifyAnswer: (truth, value) => ({ passages: [sourceOf(truth)], answer: `${statement(truth.key, value)} [1]` }),
  verifyFacts: ({ key, stated }, value) => ({
    record: { name: "Norvale", [key]: stated },
    text: statement(key, value),
  }),
  verifyTranslation: ({ key, stated }, value) => ({
    source_text: statement(key, stated),
    hypothesis_text: `Norvale has ${value} as its ${key}.`,
    source_lang: "en-GB",
    target_lang: "en-US",
  }),
  verifySubtitles: ({ key, stated }, value) => ({
    subtitles: srt([statement(key, value)]),
    transcript: statement(key, stated),
    lang: "en",
  }),
};

for (const [method, request] of Object.entries(CLAIMING)) {
  test(`${method} never passes a changed digit, whatever the model says`, async () => {
    const passes = async (truth, value) => {
      const result = await credulous[method](request(truth, value));
      return result.passed ?? result.notes.passed;
    };
    const truths = [];
    await forAll(100, changedValue, async (truth) => {
      assert.equal(await passes(truth, truth.changed), false);
      truths.push(await passes(truth, truth.stated));
    });
    assert.ok(truths.filter(Boolean).length > truths.length / 2, "the unchanged values do not pass either");
  });
}

/** The same words in another case, with other spaces between them. */
function respell(random, text) {
  const recased = random.pick([text, text.toUpperCase(), text.toLowerCase()]);
  return recased.replaceAll(" ", () => random.pick([" ", " ", "  ", "\u00a0", "\u2009"]));
}

test("case and spacing do not change a Tier 1 match", async () => {
  const generate = (random) => {
    const rows = people(random);
    const respelt = rows.map((row) => ({ ...row, name: respell(random, row.name), city: respell(random, row.city) }));
    const claims = rows.map((row) => respell(random, sentence(row)));
    return { rows, respelt, claims, source: random.pick(LAYOUTS.slice(1))(rows), prose: LAYOUTS[0](rows) };
  };
  await forAll(60, generate, async ({ rows, respelt, claims, source, prose }) => {
    const entities = respelt.map(({ name, ...properties }) => ({ name, properties }));
    const names = rows.map(({ name }) => ({ name }));
    const results = {
      entities: await tierOne.verifyEntities({ source, entities }),
      extraction: await tierOne.verifyExtraction({ source, data: respelt }),
      claims: await tierOne.verifyClaims({ source: prose, claims }),
      names: await tierOne.verifyEntities({ source: claims.join(" "), entities: names }),
    };
    for (const [job, result] of Object.entries(results)) assert.ok(result.passed, `${job}: ${JSON.stringify(result)}`);
  });
});

for (const [name, count, options] of [
  ["Tier 1", 60, { nli: false }],
  ["the real model", 12, {}],
]) {
  test(`the order of passages does not change a verdict of ${name}`, async () => {
    const verifier = await createVerifier(options);
    const verdicts = new Set();
    const generate = (random) => {
      const rows = people(random);
      // A second passage about the first person either repeats the first or disagrees with it.
      const texts = [...rows, { ...rows[0], fee: rows[0].fee + random.below(2) }].map((row) =>
        random.pick(LAYOUTS)([row]),
      );
      const passages = texts.map((text, index) => ({ id: `${index + 1}`, text }));
      const claim = (row) => random.pick([sentence(row), `${row.name} was charged $${row.fee + random.below(2)}.`]);
      const answer = rows.map((row, index) => `${claim(row)} [${index + 1}]`).join(" ");
      return { answer, passages, shuffled: random.shuffle(passages) };
    };
    await forAll(count, generate, async ({ answer, passages, shuffled }) => {
      const result = await verifier.verifyAnswer({ answer, passages });
      const reordered = await verifier.verifyAnswer({ answer, passages: shuffled });
      for (const found of reordered.claims.flatMap((claim) => claim.evidence)) {
        found.passage_index = passages.indexOf(shuffled[found.passage_index]);
      }
      assert.deepEqual(reordered, result);
      for (const { grounding } of result.claims) verdicts.add(grounding);
    });
    assert.ok(verdicts.size > 1);
  });
}
