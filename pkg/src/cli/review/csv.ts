// Reviews as CSV, one row an item, that a spreadsheet shows and never runs.
import { type Item, notesOn, type Review } from "../../review/review.js";
import { escapeControls } from "../terminal.js";

const SEPARATOR = " | ";
const ITEM_COLUMNS: Record<string, (item: Item) => string | number | null | undefined> = {
  item: ({ label }) => label,
  status: ({ status }) => status,
  tier: ({ tier }) => tier,
  codes: ({ codes }) => codes.join(" "),
  reason: ({ reason }) => reason,
  claimed: ({ slips }) => slips.map(({ claimed }) => claimed).join(SEPARATOR),
  actual: ({ slips }) => (slips.some(({ actual }) => actual) ? slips.map(({ actual }) => actual).join(SEPARATOR) : ""),
  working: ({ working }) => working,
  advice: ({ advice }) => advice.join(SEPARATOR),
  evidence: ({ evidence }) => evidence.map(({ from, text }) => `${from ? `[${from}] ` : ""}“${text}”`).join(SEPARATOR),
};
const COLUMNS = ["line", "id", "outcome", "summary", ...Object.keys(ITEM_COLUMNS), "corrected", "notes"];
/** Where a formula could start: in a cell, or after a semicolon, at which some locales split a row. */
const FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;
/** A spreadsheet would make `007` 7, and `3-1` a date. */
const FIGURES = /^(?=\d[\d\s.,:/eE+-]*$)/;

/** Excel needs the byte order mark to read UTF-8. */
export const CSV_HEADER = `\ufeff${COLUMNS.join(",")}`;

/** A review with no items still has a row, so that no request is lost. */
export function csvRows(review: Review): string[] {
  const { line, id, outcome, summary, items, correction } = review;
  return (items.length > 0 ? items : [undefined]).map((item, index) => {
    const cells = Object.values(ITEM_COLUMNS).map((column) => item && column(item));
    const once = index === 0 ? [correction?.text, notesOn(review).join(SEPARATOR)] : ["", ""];
    return [line, id, outcome, summary, ...cells, ...once].map(cell).join(",");
  });
}

function cell(value: string | number | null | undefined): string {
  if (typeof value !== "string" || value === "") return String(value ?? "");
  const text = escapeControls(value).replace(FORMULA, "'").replace(FIGURES, "'");
  return `"${text.replaceAll('"', '""')}"`;
}
