// Tier 1's work budget: it stops at the same item every time, says what it left, and never passes what it left.
import assert from "node:assert/strict";
import { test } from "node:test";
import { person } from "../../bench/text.mjs";
import { createVerifier } from "../support/veracade.mjs";

const SPENT = /work budget \(max_work\) is spent/;
const people = Array.from({ length: 30 }, (_, index) => person(index));
const table = `| Name | Born |\n|---|---|\n${people.map(({ name, born }) => `| ${name} | ${born} |`).join("\n")}`;
const sentences = people.map(({ name, born }) => `${name} was born in ${born}.`);

/** Each passes in full, with the list that holds its items. */
const JOBS = {
  verifyClaims: [{ source: sentences.join(" "), claims: sentences }, "claims"],
  verifyAnswer: [{ passages: [sentences.join(" ")], answer: sentences.join(" "), require_citations: false }, "claims"],
  verifyEntities: [
    { source: table, entities: people.map(({ name, born }) => ({ name, properties: { born } })) },
    "entities",
  ],
  verifyExtraction: [{ source: table, data: people.map(({ name, born }) => ({ name, born })) }, "fields"],
  // Facts are checked several dozen sentences at a time.
  verifyFacts: [{ record: { name: "Kettle", price: 40 }, text: "The Kettle's price is 40. ".repeat(300) }, "checked"],
};

for (const [method, [request, list]] of Object.entries(JOBS)) {
  test(`${method} keeps what it has checked, and reports the rest`, async () => {
    const open = (max_work) => createVerifier({ nli: false, threads: 0, max_work });
    const whole = await (await open())[method](request);
    assert.equal(whole.passed, true);
    let partial = 0;
    // Small steps, as a table's fields cost little once its rows are placed.
    for (let budget = 500; ; budget = Math.round(budget * 1.04)) {
      const verifier = await open(budget);
      const result = await verifier[method](request);
      // The first call also builds the module's tables, and the others overlap.
      assert.deepEqual(await Promise.all([1, 2].map(() => verifier[method](request))), [result, result]);
      if (result.passed) {
        assert.deepEqual(result, whole);
        break;
      }
      assert.match(JSON.stringify(result), SPENT);
      assert.doesNotMatch(JSON.stringify(result), /"(unsupported|contradicted)"|"omissions":\[\{/);
      const done = result[list].filter((item) => !SPENT.test(JSON.stringify(item)));
      assert.deepEqual(done, whole[list].slice(0, done.length));
      partial += Number(done.length > 0);
    }
    assert.ok(partial > 0, "no budget stopped it part-way");
  });
}

test("a ranking that cannot be finished is refused", async () => {
  const verifier = await createVerifier({ nli: false, max_work: 500 });
  const request = { task_id: "a", source_text: "Bring 12 chairs.", target_lang: "de" };
  const ranking = verifier.rankTranslations({ ...request, candidates: Array(200).fill("Bring 12 Stühle mit.") });
  await assert.rejects(ranking, { code: "limit_exceeded", message: /max_work\) is spent after \d+ of 200/ });
});
