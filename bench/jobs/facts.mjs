import { readFileSync } from "node:fs";

/** About the length of a newspaper's recap, at 300 words. */
const RECAP_REPEATS = 7;
const LONG_TEXT = 10_000;

/** @param {string} name */
const example = (name) =>
  JSON.parse(readFileSync(new URL(`../../examples/facts/${name}.json`, import.meta.url), "utf8"));
const [pick, recap, earnings] = [example("pick"), example("recap"), example("earnings")];

/** @type {[name: string, request: object, text: (scale: number) => string][]} */
const CASES = [
  ["a betting post with two faults", pick, (scale) => `${pick.text} `.repeat(scale)],
  ["a recap of 300 words", recap, (scale) => `${recap.text} `.repeat(RECAP_REPEATS * scale)],
  ["a financial summary", earnings, (scale) => `${earnings.text} `.repeat(scale)],
  ["10 KB of recap on one line", recap, (scale) => "".padEnd(LONG_TEXT * scale, recap.text.replaceAll(".", " "))],
  ["10 KB of one repeated line of odds", pick, (scale) => "".padEnd(LONG_TEXT * scale, "Celtics -3.5 ")],
];

/** @type {import("../jobs.mjs").JobCase[]} */
export default CASES.map(([name, request, text]) => ({
  name,
  method: "verifyFacts",
  request: (scale) => ({ ...request, text: text(scale) }),
}));
