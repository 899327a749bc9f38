// The limits of docs/limits.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";
import { srt } from "./requests.mjs";

const MOST_TEXT_BYTES = 8_000_000;
const verifier = await createVerifier({ nli: false });

const LINE = "Ines Barreto paid $310.";
const many = (count, item) => Array(count).fill(item);
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
/** Two bytes a character, as the limit is on bytes. */
const tooLong = `${"é".repeat(MOST_TEXT_BYTES / 2)}.`;
const half = tooLong.slice(MOST_TEXT_BYTES / 4 - 1);

const SOUND = {
  verifyEntities: { source: LINE, entities: [{ name: "Ines Barreto" }] },
  verifyExtraction: { source: LINE, data: { paid: 310 } },
  verifyClaims: { source: LINE, claims: [LINE] },
  verifyAnswer: { passages: [LINE], answer: LINE },
  verifyFacts: { record: { paid: 310 }, text: LINE },
  verifyTranslation: { source_text: LINE, hypothesis_text: LINE },
  rankTranslations: { source_text: LINE, candidates: [LINE] },
  verifySubtitles: { subtitles: srt([LINE]) },
};

/** A method, the field that is past a limit, its value and the limit. */
const PAST = [
  ["verifyEntities", "source", tooLong, MOST_TEXT_BYTES],
  ["verifyEntities", "entities", many(10_001, { name: "A" }), 10_000],
  ["verifyEntities", "entities", many(2, { name: "A", properties: { a: many(100_001, 1) } }), 200_000],
  ["verifyExtraction", "source", tooLong, MOST_TEXT_BYTES],
  ["verifyExtraction", "data", many(100_001, 1), 100_000],
  ["verifyExtraction", "data", { ["k".repeat(2000)]: 1 }, 2000],
  ["verifyExtraction", "skip", many(1001, "/paid"), 1000],
  ["verifyClaims", "source", tooLong, MOST_TEXT_BYTES],
  ["verifyClaims", "source", [half, half], MOST_TEXT_BYTES],
  ["verifyClaims", "claims", [half, half], MOST_TEXT_BYTES],
  ["verifyClaims", "claims", many(10_001, LINE), 10_000],
  ["verifyAnswer", "passages", [half, half], MOST_TEXT_BYTES],
  ["verifyAnswer", "passages", many(1001, LINE), 1000],
  ["verifyAnswer", "messages", [{ role: "tool", content: tooLong }], MOST_TEXT_BYTES],
  ["verifyAnswer", "messages", many(1001, { role: "user", content: LINE }), 1000],
  ["verifyAnswer", "answer", half, 2 ** 20],
  ["verifyAnswer", "question", half, 2 ** 20],
  ["verifyFacts", "text", tooLong, MOST_TEXT_BYTES],
  ["verifyFacts", "record", { prices: many(200_001, 1) }, 200_000],
  ["verifyTranslation", "source_text", tooLong, MOST_TEXT_BYTES],
  ["verifyTranslation", "hypothesis_text", tooLong, MOST_TEXT_BYTES],
  ["verifyTranslation", "back_translation", tooLong, MOST_TEXT_BYTES],
  ["verifyTranslation", "glossary", many(50_001, { source: "a", target: "b" }), 50_000],
  ["rankTranslations", "candidates", many(1001, LINE), 1000],
  ["verifySubtitles", "subtitles", tooLong, MOST_TEXT_BYTES],
  ["verifySubtitles", "source_subtitles", tooLong, MOST_TEXT_BYTES],
  ["verifySubtitles", "transcript", tooLong, MOST_TEXT_BYTES],
];

for (const [method, field, value, limit] of PAST) {
  test(`${method} refuses ${field} past ${limit}, by name`, async () => {
    const message = new RegExp(`${field}: \\d+ .* more than the limit of ${limit}$`);
    await assert.rejects(verifier[method]({ ...SOUND[method], [field]: value }), { code: "limit_exceeded", message });
    assert.ok(await verifier[method](SOUND[method]));
  });
}

test("a request that is too long or too deep is refused whole", async () => {
  const extract = (data) => verifier.verifyExtraction({ source: LINE, data });
  await assert.rejects(extract("x".repeat(64_000_000)), { code: "limit_exceeded", message: /64000000 characters/ });
  await assert.rejects(extract(nested(127)), { code: "limit_exceeded", message: /127 levels/ });
  assert.equal((await extract(nested(126))).fields.length, 1);
});

test("the last sentence of a source at the limit is found", async () => {
  const source = ` ${LINE}`.padStart(MOST_TEXT_BYTES, "Nothing noteworthy happened throughout the afternoon.\n\n");
  const { entities } = await verifier.verifyEntities({ ...SOUND.verifyEntities, source });
  assert.equal(entities[0].evidence[0].start, MOST_TEXT_BYTES - LINE.length);
});

const LARGE_BYTES = 5_000_000;
const large = (line, last) => line.repeat(Math.ceil(LARGE_BYTES / line.length)) + last;

test("a fault at the end of a 5 MB text is found against its record", async () => {
  const text = large("Nothing noteworthy happened throughout the afternoon.\n\n", "The price is $311.");
  const { passed, findings } = await verifier.verifyFacts({ record: { price: 310 }, text });
  assert.equal(passed, false);
  assert.ok(findings[0].start >= LARGE_BYTES);
});

test("a changed number at the end of a 5 MB translation is found", async () => {
  const count = LARGE_BYTES / 50;
  const { failures } = await verifier.verifyTranslation({
    source_lang: "en",
    target_lang: "fr",
    source_text: `${"The weather stayed pleasant throughout the afternoon.\n\n".repeat(count)}It costs 310.`,
    hypothesis_text: `${"Le temps est resté agréable tout au long de la journée.\n\n".repeat(count)}Il coûte 311.`,
  });
  assert.ok(failures.some(({ code, message }) => code === "HARD_NUMBER_CHANGED" && message.includes("311")));
});

test("every cue of a 5 MB subtitle file is read", async () => {
  const clock = (seconds) => `${new Date(seconds * 1000).toISOString().slice(11, 19)},000`;
  const text = "The weather stayed pleasant for\nmost of that long summer afternoon.".repeat(3);
  const cues = Array.from(
    { length: 21_000 },
    (_, at) => `${at + 1}\n${clock(at * 4)} --> ${clock(at * 4 + 3)}\n${text}\n`,
  );
  const subtitles = cues.join("\n");
  assert.ok(subtitles.length >= LARGE_BYTES);
  assert.equal((await verifier.verifySubtitles({ subtitles })).notes.cue_count, cues.length);
});
