// Writes the value reader's CLDR tables. Run `npm install --no-package-lock` in this folder first.
import { writeFileSync } from "node:fs";
import { allLocales, localeData, readJson, readText, unique } from "./source.mjs";
import { currentCurrencies, wordTable } from "./words.mjs";

const OUTPUT = new URL("../../src/value/data/cldr/", import.meta.url);
const LANGUAGES = "en de fr es it pt nl pl cs ru uk zh ja ar fa hi".split(" ");
const NOTICE =
  "# Generated from Unicode CLDR by scripts/cldr/generate.mjs. © Unicode, Inc.; see LICENSE in this folder.";
/** Codes that are more often words or brands, which count only after an amount. */
const WORDLIKE_CODES = "ALL AMD BOB CUP GEL MAD MOP PEN PHP SOS TOP TRY".split(" ");

/** @param {string} name @param {string[]} lines */
const write = (name, lines) => writeFileSync(new URL(`${name}.txt`, OUTPUT), `${[NOTICE, ...lines].join("\n")}\n`);

/** A locale's decimal mark and the part that leads its dates. @param {string} locale */
function convention(locale) {
  const { decimal } = localeData("numbers", locale, "numbers").numbers["symbols-numberSystem-latn"];
  const { short } = localeData("dates", locale, "ca-gregorian").dates.calendars.gregorian.dateFormats;
  return decimal + (short._value ?? short).match(/[dMy]/)[0].toLowerCase();
}

function conventions() {
  const modern = readJson("cldr-core/coverageLevels.json").coverageLevels;
  return allLocales().flatMap((locale) => {
    const [language = "", region, ...rest] = locale.split("-");
    if (modern[language] !== "modern" || rest.length > 0 || (region?.length ?? 0) > 3) return [];
    const differs = !region || convention(locale) !== convention(language);
    return differs ? [`${locale.toLowerCase()} ${convention(locale)}`] : [];
  });
}

function countries() {
  const codes = readJson("cldr-core/supplemental/codeMappings.json").supplemental.codeMappings;
  const tables = LANGUAGES.map(
    (language) => localeData("localenames", language, "territories").localeDisplayNames.territories,
  );
  const isCountry = (/** @type {string} */ code) => codes[code]?._alpha3 && !/^(ZZ|Q[M-Z]|X[A-J]|EU)/.test(code);
  return Object.keys(tables[0])
    .filter(isCountry)
    .map((code) => {
      const names = tables.flatMap((table) => [table[code], table[`${code}-alt-short`], table[`${code}-alt-variant`]]);
      return `${code} ${codes[code]._alpha3}: ${unique(names.filter(Boolean).map((name) => name.replace(/ ?[(（].*/, ""))).join("|")}`;
    });
}

for (const language of LANGUAGES) write(language, wordTable(language));
write(
  "common",
  currentCurrencies().map((code) => `${WORDLIKE_CODES.includes(code) ? "money" : "sign"} ${code}: ${code}`),
);
write("conventions", conventions());
write("countries", countries());
writeFileSync(new URL("LICENSE", OUTPUT), readText("cldr-core/LICENSE"));
