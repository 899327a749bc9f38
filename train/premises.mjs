// Reads {source, claim, question} lines and writes, for each, the [premise, hypothesis] pairs that the built package asks
// its model about. With a question, the claim is read as the answer to it.
import { createInterface } from "node:readline";
import { createVerifier } from "../pkg/dist/lib/entries/node.js";

/** @type {[string, string][]} */
let asked = [];
const verifier = await createVerifier({
  require_citations: false,
  nli: {
    predict({ premise, hypothesis }) {
      asked.push([premise, hypothesis]);
      return { entailment: 0, contradiction: 0, neutral: 1 };
    },
  },
});

for await (const line of createInterface({ input: process.stdin })) {
  const { source, claim, question } = JSON.parse(line);
  const text = typeof source === "string" ? source : JSON.stringify(source);
  asked = [];
  if (question) await verifier.verifyAnswer({ question, passages: [{ text }], answer: claim });
  else await verifier.verifyClaims({ source, claims: [claim] });
  console.log(JSON.stringify(asked));
}
