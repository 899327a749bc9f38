// One table of tricky cases, through every job. The model accepts everything, so only the shared readings can refuse.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";

const verifier = await createVerifier({
  nli: { predict: () => ({ entailment: 1, contradiction: 0, neutral: 0 }) },
  require_citations: false,
});

/** A translation is held to its values and its polarity, not to what each sentence asserts of whom. */
const TRANSLATED = ["lookalike", "unit", "rate", "scale"];
const cue = (text) => `1\n00:00:01,000 --> 00:00:09,000\n${text}\n`;
const isFaithful = ({ failures }) => !failures.some(({ code }) => code.startsWith("HARD_"));

const JOBS = {
  entities: async ({ field, evidence }) =>
    (await verifier.verifyEntities({ source: evidence, entities: [{ name: "Rosa", properties: field }] })).passed,
  extraction: async ({ field, evidence }) =>
    (await verifier.verifyExtraction({ source: evidence, data: field })).passed,
  claims: async ({ claim, evidence }) => (await verifier.verifyClaims({ source: evidence, claims: [claim] })).passed,
  answer: async ({ claim, evidence }) =>
    (await verifier.verifyAnswer({ passages: [evidence], answer: claim })).claims.every(
      ({ status }) => status === "supported",
    ),
  // Here the field is the truth, and the sentence is what was written about it.
  facts: async ({ field, evidence }) =>
    (await verifier.verifyFacts({ record: { name: "Rosa", ...field }, text: evidence })).passed,
  translation: async ({ claim, evidence }) =>
    isFaithful(
      await verifier.verifyTranslation({
        source_text: claim,
        hypothesis_text: evidence,
        source_lang: "en-GB",
        target_lang: "en-US",
      }),
    ),
  subtitles: async ({ claim, evidence }) =>
    isFaithful(await verifier.verifySubtitles({ subtitles: cue(evidence), transcript: claim, lang: "en" })),
};

const cases = [];
let kind;
for (const line of readFileSync(new URL("tricky.txt", import.meta.url), "utf8").match(/^[^#\n].*/gm)) {
  if (line.startsWith("[")) {
    kind = line.slice(1, -1);
    continue;
  }
  const [field, claim, answer, evidence] = line.split(" | ");
  const [key, value] = field.split(": ");
  cases.push({ kind, line, field: { [key]: JSON.parse(value) }, claim, evidence, holds: answer === "yes" });
}

for (const [job, passes] of Object.entries(JOBS)) {
  test(`${job} reads every tricky case rightly`, async () => {
    const own = ["translation", "subtitles"].includes(job)
      ? cases.filter(({ kind }) => TRANSLATED.includes(kind))
      : cases;
    const misread = [];
    for (const tricky of own) if ((await passes(tricky)) !== tricky.holds) misread.push(tricky.line);
    assert.ok(own.length > 0);
    assert.deepEqual(misread, []);
  });
}
