// One language's table of value words, in the form that src/value/lexicon.rs reads.
import { localeData, readJson, unique } from "./source.mjs";
import { speller } from "./spellout.mjs";

/** Other locales whose words a language's table takes in. @type {Record<string, string[]>} */
const VARIANTS = { pt: ["pt-PT"], zh: ["zh-Hant"], ar: ["ar-SY", "ar-DZ", "ar-MA"] };
/** These build numbers from digits and scales, and months from numbers. */
const UNSPACED = ["zh", "ja"];
/** These write hundreds as compounds, which the reader takes apart. */
const COMPOUNDING = ["de", "nl", "it"];
/** Months that are everyday words or names too, once accents are dropped. */
const WEAK_MONTHS = ["maja", "março", "julio", "آب", "مه", "лютий"];
const WEAK_WEEKDAYS = ["среда"];
const MAJOR_CURRENCIES =
  "USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD INR RUB UAH PLN CZK BRL MXN KRW TRY SEK NOK DKK".split(" ");
/** The reader's symbol for each CLDR unit. */
const UNITS = Object.entries({
  "duration-second": "second",
  "duration-minute": "minute",
  "duration-hour": "hour",
  "duration-day": "day",
  "duration-week": "week",
  "duration-month": "month",
  "duration-year": "year",
  "duration-decade": "decade",
  "duration-century": "century",
  "length-millimeter": "mm",
  "length-centimeter": "cm",
  "length-meter": "m",
  "length-kilometer": "km",
  "length-inch": "in",
  "length-foot": "ft",
  "length-yard": "yd",
  "length-mile": "mi",
  "area-square-meter": "m²",
  "area-square-kilometer": "km²",
  "area-square-mile": "mi²",
  "area-hectare": "ha",
  "area-acre": "acre",
  "volume-liter": "l",
  "volume-cubic-meter": "m³",
  "volume-gallon": "gal",
  "mass-gram": "g",
  "mass-kilogram": "kg",
  "mass-tonne": "t",
  "mass-ounce": "oz",
  "mass-pound": "lb",
  "speed-kilometer-per-hour": "km/h",
  "speed-mile-per-hour": "mph",
  "temperature-celsius": "°C",
  "temperature-fahrenheit": "°F",
});

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** @param {string} phrase */
const tidy = (phrase) =>
  phrase
    .replace(/[\u200e\u200f]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.॰]$/, "")
    .toLowerCase();

/** A table line; each group after the first is for the next number. @param {string} head @param {string[][]} groups */
function line(head, ...groups) {
  const body = groups.map((group) => unique(group.map(tidy)).filter(Boolean).join("|"));
  return body.some(Boolean) ? [`${head}: ${body.join(";").replace(/;+$/, "")}`] : [];
}

/** The values of the keys that match. @param {Record<string, string> | undefined} entries @param {RegExp} key */
const valuesAt = (entries, key) =>
  Object.entries(entries ?? {}).flatMap(([name, value]) => (key.test(name) ? [value] : []));

/** @param {string} language */
function numberWords(language) {
  const [cardinal, ordinal] = [speller(language, "cardinal"), speller(language, "ordinal")];
  if (UNSPACED.includes(language)) return line("cardinal 0", ...range(0, 9).map(cardinal));
  /** The reader adds up tens and units that are written apart. @param {(number: number) => string[]} spell */
  const simple = (spell) => (/** @type {number} */ number) =>
    spell(number).filter((word) => number <= 20 || number % 10 === 0 || !word.includes(" "));
  const hundreds = COMPOUNDING.includes(language) ? [] : range(1, 9).map((count) => count * 100);
  return [
    ...line("cardinal 0", ...range(0, 99).map(simple(cardinal))),
    ...hundreds.flatMap((number) =>
      line(
        `cardinal ${number}`,
        cardinal(number).filter((word) => !/[ -]/.test(word)),
      ),
    ),
    ...line("ordinal 1", ...range(1, 31).map(simple(ordinal))),
  ];
}

/** @param {string[]} locales */
function scales(locales) {
  const formats = locales.map(
    (locale) => localeData("numbers", locale, "numbers").numbers["decimalFormats-numberSystem-latn"],
  );
  /** @param {string} length @param {number} power */
  const words = (length, power) =>
    formats
      .flatMap((format) => valuesAt(format[length].decimalFormat, new RegExp(`^${10 ** power}-`)))
      .flatMap((pattern) => pattern.replaceAll("'.'", "").match(/^0\s?([^0\s]+)$/)?.[1] ?? []);
  return range(3, 12).flatMap((power) => {
    const long = words("long", power).map(tidy);
    const short = words("short", power).filter((word) => tidy(word).length > 1 && !long.includes(tidy(word)));
    return [...line(`scale ${power}`, long), ...line(`short-scale ${power}`, short)];
  });
}

/** @param {string} language @param {string[]} locales */
function calendar(language, locales) {
  const calendars = locales.map((locale) => localeData("dates", locale, "ca-gregorian").dates.calendars.gregorian);
  /** @param {string} field @param {string} width @param {string | number} key @returns {string[]} */
  const names = (field, width, key) =>
    calendars.flatMap((entry) => [entry[field].format[width][key], entry[field]["stand-alone"][width][key]]).map(tidy);
  const days = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].map((day) => [
    ...names("days", "wide", day),
    ...(language === "zh" ? names("days", "abbreviated", day) : []),
  ]);
  const weekdays = line("weekday 1", ...days.map((group) => group.filter((day) => !WEAK_WEEKDAYS.includes(day))));
  // English months are words and names too, so its own table lists them with their capitals.
  if (language === "en" || UNSPACED.includes(language)) return weekdays;
  const numbers = range(1, 12).flatMap(speller(language, "cardinal"));
  const full = range(1, 12).map((month) =>
    names("months", "wide", month).filter((name) => !WEAK_MONTHS.includes(name)),
  );
  const weak = range(1, 12).map((month) =>
    [...names("months", "wide", month), ...names("months", "abbreviated", month)].filter(
      (name) => !full.flat().includes(name) && !numbers.includes(name),
    ),
  );
  return [...weekdays, ...line("month 1", ...full), ...line("weak-month 1", ...weak)];
}

/** @param {string[]} locales */
function units(locales) {
  const tables = locales.map((locale) => localeData("units", locale, "units").units.long);
  /** @param {string} unit */
  const after = (unit) =>
    tables
      .flatMap((table) => valuesAt(table[unit], /count-/))
      .flatMap((pattern) => pattern.match(/^\{0\}\s?([^十\s].*)/)?.[1] ?? []);
  /** @param {string} unit */
  const duals = (unit) => valuesAt(tables[0][unit], /count-two/).filter((pattern) => !pattern.includes("{0}"));
  return [
    ...line(
      "percent 0",
      after("concentr-percent").filter((word) => !/[%٪]/.test(word)),
    ),
    ...UNITS.flatMap(([unit, symbol]) => [
      ...line(`unit ${symbol}`, after(unit)),
      ...line(`dual ${symbol}`, duals(unit)),
    ]),
  ];
}

/** The ISO 4217 codes in use today. @returns {string[]} */
export function currentCurrencies() {
  const regions = Object.values(readJson("cldr-core/supplemental/currencyData.json").supplemental.currencyData.region);
  const entries = regions.flat().flatMap((entry) => Object.entries(entry));
  return unique(entries.filter(([, use]) => !use._to && use._tender !== "false").map(([code]) => code)).sort();
}

/** @param {string} language @param {string[]} locales */
function currencies(language, locales) {
  const tables = locales.map((locale) => localeData("numbers", locale, "currencies").numbers.currencies);
  const codes = language === "en" ? currentCurrencies() : MAJOR_CURRENCIES;
  return codes.flatMap((code) =>
    line(
      `money ${code}`,
      tables.flatMap((table) => valuesAt(table[code], /^displayName/)),
    ),
  );
}

/** @param {string} language @returns {string[]} */
export function wordTable(language) {
  const locales = [language, ...(VARIANTS[language] ?? [])];
  return [
    ...numberWords(language),
    ...scales(locales),
    ...calendar(language, locales),
    ...units(locales),
    ...currencies(language, locales),
  ];
}
