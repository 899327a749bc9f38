// Spells small whole numbers by CLDR's rule-based number formats.
import { readJson, unique } from "./source.mjs";

/** @typedef {Record<string, [string, string][]>} RuleSets */

/** @param {RuleSets} sets @param {string} name @param {number} number @returns {string} */
function spell(sets, name, number) {
  const rule = sets[name]?.findLast(([key]) => /^\d/.test(key) && Number.parseInt(key, 10) <= number);
  if (!rule) return String(number);
  const [base = 0, radix = 10] = rule[0].split("/").map((part) => Number.parseInt(part, 10));
  let divisor = 1;
  while (divisor * radix <= base) divisor *= radix;
  const operands = { "←": Math.floor(number / divisor), "→": number % divisor, "=": number };
  /** @param {string} _ @param {keyof typeof operands} mark @param {string} set */
  const substitute = (_, mark, set) => (/^[#0]/.test(set) ? "0" : spell(sets, set || name, operands[mark]));
  return rule[1]
    .replace(/^'|;$/g, "")
    .replace(/\[([^\]|]*)\|?([^\]]*)\]/g, (_, withRest, without) => (number % divisor ? withRest : without))
    .replace(/([←→=])([^←→=]*)\1→?/g, substitute);
}

/**
 * Every gender and case in which a language spells a number.
 * @param {string} language @param {"cardinal" | "ordinal"} kind @returns {(number: number) => string[]}
 */
export function speller(language, kind) {
  /** @type {RuleSets} */
  const sets = readJson(`cldr-rbnf/rbnf/${language}.json`).rbnf.rbnf.SpelloutRules;
  const wanted = kind === "cardinal" ? /^%spellout-(cardinal|numbering$)/ : /^%spellout-ordinal/;
  const names = Object.keys(sets).filter((name) => wanted.test(name) && !/financial|verbose/.test(name));
  return (number) =>
    unique(names.map((name) => spell(sets, name, number).replaceAll("\u00ad", "").trim().toLowerCase())).filter(
      (word) => !/[\d$]/.test(word),
    );
}
