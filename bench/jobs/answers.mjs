import { biographies, person } from "../text.mjs";

const SOURCE_LENGTH = 100_000;
const CLAIMS = 20;
const PASSAGES = 5;
/** Spreads the claims over the whole source. */
const STRIDE = 12;

/**
 * In turn a quotation, a paraphrase and a wrong number.
 * @param {number} scale
 */
function claims(scale) {
  return Array.from({ length: CLAIMS * scale }, (_, index) => {
    const { name, born, city, paragraph } = person(index * STRIDE);
    const quotation = paragraph.slice(0, paragraph.indexOf(".") + 1);
    return [quotation, `${name} learnt the trade in ${city}.`, `${name} was born in ${born + 1}.`][index % 3];
  });
}

/** @type {[name: string, source: (length: number) => string][]} */
const SOURCES = [
  ["20 claims, 100 KB of prose", biographies],
  ["the same on one line", (length) => biographies(length).replace(/\.\s+/g, " ")],
  ["the same on one repeated paragraph", (length) => "".padEnd(length, `${person(STRIDE).paragraph}\n`)],
];

/** @type {import("../jobs.mjs").JobCase[]} */
export default [
  ...SOURCES.map(([name, source]) => ({
    name,
    method: /** @type {const} */ ("verifyClaims"),
    request: (/** @type {number} */ scale) => ({ source: source(SOURCE_LENGTH * scale), claims: claims(scale) }),
  })),
  {
    name: "20 cited sentences, 5 passages of 20 KB",
    method: "verifyAnswer",
    request: (scale) => ({
      passages: Array.from({ length: PASSAGES }, (_, index) =>
        biographies((SOURCE_LENGTH * scale) / PASSAGES, index * 100 * scale),
      ),
      answer: claims(scale)
        .map((claim, index) => `${claim} [${(index % PASSAGES) + 1}]`)
        .join(" "),
    }),
  },
];
