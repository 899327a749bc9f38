// A knowledge base that calls share. That its index is kept is tested beside the shelf, in Rust.
import assert from "node:assert/strict";
import { test } from "node:test";
import { biographies, person } from "../../bench/text.mjs";
import { createVerifier } from "../support/veracade.mjs";

const passages = [0, 1, 2].map((page) => ({ id: `page-${page}`, text: biographies(2000, 20 * page) }));
const born = (index, year = person(index).born) => `${person(index).name} was born in ${year}.`;

test("a kept index changes no result, whatever the ids, the order or the job", async () => {
  const [kept, fresh] = await Promise.all(
    [undefined, 0].map((index_cache_bytes) => createVerifier({ nli: false, index_cache_bytes })),
  );
  const edited = { ...passages[0], text: passages[0].text.replace(String(person(0).born), "1900") };
  for (const [method, request] of [
    ["verifyAnswer", { passages, answer: born(0) }],
    ["verifyAnswer", { passages, answer: born(21, 1900) }],
    ["verifyAnswer", { passages: passages.map(({ text }) => text).reverse(), answer: born(0) }],
    ["verifyAnswer", { passages: [...passages, { ...passages[0], id: "copy" }], answer: `${born(0)} [copy]` }],
    ["verifyAnswer", { passages: [edited], answer: born(0) }],
    ["verifyClaims", { source: passages[0].text, claims: [born(1)] }],
    ["verifyEntities", { source: passages[0].text, entities: [{ name: person(2).name, properties: { born: 1900 } }] }],
  ]) {
    assert.deepEqual(await kept[method](request), await fresh[method](request));
  }
});

test("texts that never return cost no memory, and those that do stay within the limit", async () => {
  for (const [times, index_cache_bytes] of [
    [1, undefined],
    [2, 100_000],
  ]) {
    const verifier = await createVerifier({ nli: false, index_cache_bytes });
    const sizes = [];
    for (let text = 0; text < 30; text++) {
      const request = { source: biographies(30_000, 1000 * text), claims: [born(0)] };
      for (let time = 0; time < times; time++) await verifier.verifyClaims(request);
      sizes.push(verifier.memoryBytes);
    }
    assert.ok(sizes.at(-1) - sizes[9] < 500_000, String(sizes));
  }
});
