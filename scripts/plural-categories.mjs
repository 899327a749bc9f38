// Rewrites src/jobs/translation/markup/plural_categories.txt from the CLDR data that Node carries.
import { writeFileSync } from "node:fs";

/** Categories that only millions or fractions reach are left out: such counts fall back on `other`. */
const COUNTS = Array.from({ length: 1000 }, (_, count) => count);
/** A category with at most this many counts can be written as exact cases, such as `=1`. */
const MAX_LISTED = 2;

const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const codes = letters.flatMap((first) => letters.map((second) => first + second));
const languages = Intl.PluralRules.supportedLocalesOf([...codes, "ceb", "ckb", "fil", "yue", "pt-PT"]);

/**
 * @param {string} language
 * @param {Intl.PluralRuleType} type
 */
function describe(language, type) {
  const rules = new Intl.PluralRules(language, { type });
  return ["zero", "one", "two", "few", "many"]
    .flatMap((category) => {
      const counts = COUNTS.filter((count) => rules.select(count) === category);
      if (counts.length === 0) return [];
      return counts.length <= MAX_LISTED ? [category, ...counts].join("=") : category;
    })
    .join(" ");
}

const lines = [
  `# Made by scripts/plural-categories.mjs from Unicode CLDR ${process.versions.cldr} (Unicode-3.0 licence).`,
];
for (const type of /** @type {const} */ (["cardinal", "ordinal"])) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const language of languages) {
    const categories = describe(language, type);
    groups.set(categories, [...(groups.get(categories) ?? []), language.toLowerCase()]);
  }
  for (const [categories, members] of groups) lines.push(`${type}|${categories}|${members.join(" ")}`);
}
writeFileSync(
  new URL("../src/jobs/translation/markup/plural_categories.txt", import.meta.url),
  `${lines.join("\n")}\n`,
);
