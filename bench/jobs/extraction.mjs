import { biographies, person } from "../text.mjs";

const ROWS = 100;
const PROSE_LENGTH = 20_000;

/** @typedef {{description: string, quantity: number, unit_price: number}} Line */

/** @param {number} index @returns {Line} */
const distinct = (index) => ({ description: `Part ${index}`, quantity: 1 + (index % 9), unit_price: 10 + index });
/** @returns {Line} */
const identical = () => ({ description: "Hex bolt", quantity: 2, unit_price: 4 });

/** @param {Line[]} lines */
function table(lines) {
  const rows = lines.map((line) => `| ${line.description} | ${line.quantity} | €${line.unit_price}.00 |`);
  return ["Invoice no: 2041", "", "| Item | Qty | Unit price |", "|---|---|---|", ...rows].join("\n");
}

/** @param {Line[]} lines @param {string} separator */
const receipt = (lines, separator) =>
  lines.map((line) => `${line.quantity} x ${line.description} @ €${line.unit_price}.00`).join(separator);

/** @type {[name: string, line: (index: number) => Line, source: (lines: Line[]) => string][]} */
const INVOICES = [
  ["a table of 100 rows, extracted in reverse", distinct, (lines) => table(lines.toReversed())],
  ["100 identical rows", identical, table],
  ["a receipt of 100 lines", distinct, (lines) => receipt(lines, "\n")],
  ["the same on one line", distinct, (lines) => receipt(lines, "; ")],
];

/** @type {import("../jobs.mjs").JobCase[]} */
export default [
  ...INVOICES.map(([name, line, source]) => ({
    name,
    method: /** @type {const} */ ("verifyExtraction"),
    request: (/** @type {number} */ scale) => {
      const lines = Array.from({ length: ROWS * scale }, (_, index) => line(index));
      return { source: source(lines), data: { invoice_number: "2041", lines } };
    },
  })),
  {
    name: "a list of 1,000 digits on one line",
    method: "verifyExtraction",
    request: (scale) => {
      const readings = Array.from({ length: 1000 * scale }, (_, index) => (index * index + (index >> 3)) % 10);
      return { source: `Readings: ${readings.join(", ")}`, data: { readings } };
    },
  },
  {
    name: "20 people in 20 KB of prose",
    method: "verifyExtraction",
    request: (scale) => {
      const people = Array.from({ length: 20 * scale }, (_, index) => person(index * 5));
      const data = people.map(({ name, born, city }) => ({ name, born, trained_in: city }));
      return { source: biographies(PROSE_LENGTH * scale), data };
    },
  },
];
