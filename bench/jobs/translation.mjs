import { person } from "../text.mjs";

/** @param {number} index */
export function sentencePair(index) {
  const { name, born, staff } = person(index);
  return {
    source: `${name}, who was born in ${born}, did not send the invoice for €${staff},500 until 3 March.`,
    target: `${name}, geboren ${born}, hat die Rechnung über ${staff}.500 € nicht vor dem 3. März geschickt.`,
  };
}

/**
 * @param {number} count
 * @param {(index: number) => {source: string, target: string}} pair
 * @param {string} separator
 */
function document(count, pair, separator) {
  const pairs = Array.from({ length: count }, (_, index) => pair(index));
  return {
    source_text: pairs.map(({ source }) => source).join(separator),
    hypothesis_text: pairs.map(({ target }) => target).join(separator),
    source_lang: "en",
    target_lang: "de",
    glossary: [{ source: "invoice", target: "Rechnung", forbidden: ["Faktura"] }],
    style: "formal",
  };
}

/** @type {import("../jobs.mjs").JobCase[]} */
export default [
  {
    name: "1,000 sentence pairs, one call each",
    method: "verifyTranslation",
    request: (scale) => Array.from({ length: 1000 * scale }, (_, index) => document(1, () => sentencePair(index), "")),
  },
  {
    name: "a text of 1,000 paragraphs",
    method: "verifyTranslation",
    request: (scale) => document(1000 * scale, sentencePair, "\n\n"),
  },
  {
    name: "one sentence 1,000 times on one line",
    method: "verifyTranslation",
    request: (scale) => document(1000 * scale, () => sentencePair(0), " "),
  },
];
