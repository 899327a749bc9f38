// Ordinary records through the built package, with the bundled model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier, generateVerified } from "../support/veracade.mjs";

const verifier = await createVerifier();
const record = { order: "K-2291", status: "shipped", carrier: "DPD", total_cents: 6450, gift_wrapped: false };

test("a text that rules settle costs no call of the model", async () => {
  const text = "Order K-2291 has shipped with DPD. Your total was $64.50. Thanks for shopping with us!";
  const { passed, usage, checked } = await verifier.verifyFacts({ record, text, strict: true });
  assert.deepEqual([passed, usage.nli_calls], [true, 0]);
  assert.ok(checked.every(({ tier }) => tier === 1));
});

test("the model reads what rules leave open", async () => {
  const venue = { name: "The Larch", dress_code: "casual", tables: 12 };
  const check = (text) => verifier.verifyFacts({ record: venue, text });
  const { findings } = await check("The Larch has 12 tables. The dress code is formal.");
  assert.deepEqual(
    findings.map(({ text, path, actual, tier }) => [text, path, actual, tier]),
    [["formal", "/dress_code", "casual", 2]],
  );
  assert.ok((await check("The Larch has 12 tables. The dress code is informal.")).passed);
});

test("generateVerified hands a wrong word back, with its field", async () => {
  const heard = [];
  const output = await generateVerified({
    generate(issues) {
      heard.push(...issues);
      return `Order K-2291 has shipped with ${issues.length > 0 ? "DPD" : "FedEx"}.`;
    },
    verify: (text) => verifier.verifyFacts({ record, text }),
  });
  assert.equal(output, "Order K-2291 has shipped with DPD.");
  assert.deepEqual(heard, ['Value mismatch: text says "FedEx", but /carrier is "DPD".']);
});
