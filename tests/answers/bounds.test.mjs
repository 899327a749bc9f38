// Values that the model cannot compare by itself, with the real model.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";

const verifier = await createVerifier();
after(() => verifier.dispose());

async function statuses(source, claims) {
  return (await verifier.verifyClaims({ source, claims })).claims.map(({ status }) => status);
}

test("a ceiling does not support its number as an exact one", async () => {
  const claims = ["Refunds take 10 days.", "Refunds take at most 10 days."];
  assert.deepEqual(await statuses("Refunds take up to 10 days.", claims), ["uncertain", "supported"]);
});

test("a time of day is the same on either clock, and only in its own role", async () => {
  const claims = ["The store closes at 17:00.", "The store opens at 17:00."];
  const [closes, opens] = await statuses("The store opens at 9am and closes at 5pm.", claims);
  assert.equal(closes, "supported");
  assert.notEqual(opens, "supported");
});
