// The shapes that most often make a text algorithm quadratic, as the evidence and as what is checked against it.

const LENGTH = 20_000;
const COLUMN_LENGTH = 20;

/** @param {number} length */
function wideTable(length) {
  const columns = Array.from({ length: length / COLUMN_LENGTH }, (_, index) => index);
  const rows = [columns.map((index) => `Part ${index}`), columns.map(() => "---"), columns];
  return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** @type {[name: string, text: (length: number) => string][]} */
const SHAPES = [
  ["one word", (length) => "a".repeat(length)],
  ["one number", (length) => "7".repeat(length)],
  ["a table of three rows", wideTable],
];

/** @type {Record<string, (text: string) => unknown>} */
const REQUESTS = {
  verifyEntities: (text) => ({ source: text, entities: [{ name: "Part 7", properties: { note: text } }] }),
  verifyExtraction: (text) => ({ source: text, data: { part: 7, note: text } }),
  verifyClaims: (text) => ({ source: text, claims: ["Part 7 costs 8.", text] }),
  verifyAnswer: (text) => ({ passages: [text], answer: text }),
  verifyFacts: (text) => ({ record: { part: 7, note: text }, text }),
  verifyTranslation: (text) => ({ source_text: text, hypothesis_text: text, source_lang: "en", target_lang: "de" }),
  verifySubtitles: (text) => ({ subtitles: `1\n00:00:01,000 --> 00:00:04,000\n${text}\n`, transcript: text }),
};

/** @type {import("../jobs.mjs").JobCase[]} */
export default Object.entries(REQUESTS).flatMap(([method, request]) =>
  SHAPES.map(([name, text]) => ({
    name: `${method}, 20 KB as ${name}`,
    method,
    request: (/** @type {number} */ scale) => request(text(LENGTH * scale)),
  })),
);
