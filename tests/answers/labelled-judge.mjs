// What the cascade makes of pairs of answers when its judge is always right: the most that any judge could add.
// node tests/answers/labelled-judge.mjs PAIRS.jsonl prints the figures for rows of {question, passages, messages, good, bad}.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createVerifier } from "../../pkg/dist/lib/entries/node.js";

/** The shares of right and wrong answers that pass, and of claims that the judge hears. */
export async function judgeByLabels(pairs) {
  const counts = { good: 0, bad: 0, heard: 0, claims: 0 };
  // The statements of the right answer are true, and any other is the twin's error.
  let truths;
  const judge = ({ claims }) => {
    counts.heard += claims.length;
    return claims.map(({ id, claim, evidence }) => {
      const isTrue = truths?.includes(claim) ?? true;
      return { id, verdict: isTrue ? "supported" : "unsupported", quote: isTrue ? evidence.join(" … ") : "" };
    });
  };
  const verifier = await createVerifier({ judge: { provider: judge, cache_size: 0 }, require_citations: false });
  for (const { question, passages, messages, ...pair } of pairs) {
    truths = undefined;
    for (const side of ["good", "bad"]) {
      const { passed, claims } = await verifier.verifyAnswer({ question, passages, messages, answer: pair[side] });
      truths = claims.map(({ statement }) => statement);
      counts[side] += Number(passed);
      counts.claims += claims.length;
    }
  }
  return { good: counts.good / pairs.length, bad: counts.bad / pairs.length, heard: counts.heard / counts.claims };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const pairs = readFileSync(process.argv[2], "utf8").trim().split("\n").map(JSON.parse);
  console.log(await judgeByLabels(pairs.filter(({ lang = "en" }) => lang === "en")));
}
