// Rewrites src/jobs/translation/meaning/han.txt: the characters that only one kind of Chinese uses, going by which
// national character sets hold them.
import { writeFileSync } from "node:fs";

/**
 * The Chinese characters of an encoding between two lead bytes.
 * @param {string} encoding @param {number} first @param {number} last @param {number} lowestTrail
 */
function repertoire(encoding, first, last, lowestTrail) {
  const decoder = new TextDecoder(encoding);
  const characters = new Set();
  for (let lead = first; lead <= last; lead++) {
    for (let trail = lowestTrail; trail <= 0xfe; trail++) {
      const character = decoder.decode(Uint8Array.of(lead, trail));
      if (/^[\u4e00-\u9fff]$/.test(character)) characters.add(character);
    }
  }
  return characters;
}

const [gb2312, commonGb2312] = [repertoire("gbk", 0xb0, 0xf7, 0xa1), repertoire("gbk", 0xb0, 0xd7, 0xa1)];
const [big5, commonBig5] = [repertoire("big5", 0xa4, 0xf9, 0x40), repertoire("big5", 0xa4, 0xc5, 0x40)];
const jis = repertoire("euc-jp", 0xb0, 0xf4, 0xa1);
/** Hong Kong writes these as the mainland does. */
const SHARED = "着啓裏衞綫";

const simplified = [...commonGb2312].filter((character) => !big5.has(character) && !SHARED.includes(character));
const lists = {
  simplified: simplified.filter((character) => !jis.has(character)),
  "simplified-and-japanese": simplified.filter((character) => jis.has(character)),
  traditional: [...commonBig5].filter((character) => !gb2312.has(character)),
};
const lines = Object.entries(lists).map(([name, characters]) => `${name}: ${characters.sort().join("")}\n`);
writeFileSync(
  new URL("../src/jobs/translation/meaning/han.txt", import.meta.url),
  `# Made by scripts/han-variants.mjs.\n${lines.join("")}`,
);
