// Reads {source, claim} lines and writes, for each, the pair that the built package asks its model about, or null if it
// does not ask.
import { createInterface } from "node:readline";
import { createVerifier } from "../pkg/dist/lib/entries/node.js";

/** @type {{premise: string, hypothesis: string} | null} */
let asked = null;
const verifier = await createVerifier({
  nli: {
    predict({ premise, hypothesis }) {
      asked ??= { premise, hypothesis };
      return { entailment: 0, contradiction: 0, neutral: 1 };
    },
  },
});

for await (const line of createInterface({ input: process.stdin })) {
  const { source, claim } = JSON.parse(line);
  asked = null;
  await verifier.verifyClaims({ source, claims: [claim] });
  console.log(JSON.stringify(asked));
}
