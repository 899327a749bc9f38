// Reviews as CSV, one row an item, that a spreadsheet shows and never runs.
import type { Review } from "../../review/review.js";
import { escapeControls } from "../terminal.js";

const COLUMNS = "line,id,outcome,summary,item,status,tier,codes,reason,advice,evidence,notes";
/** Where a formula could start: in a cell, or after a semicolon, at which some locales split a row. */
const FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;
/** A spreadsheet would make `007` 7, and `3-1` a date. */
const FIGURES = /^(?=\d[\d\s.,:/eE+-]*$)/;
const SEPARATOR = " | ";

/** Excel needs the byte order mark to read UTF-8. */
export const CSV_HEADER = `\ufeff${COLUMNS}`;

/** A review with no items still has a row, so that no request is lost. */
export function csvRows({ line, id, outcome, summary, items, notes }: Review): string[] {
  const cells = items.map(({ label, status, tier, codes, reason, advice, evidence }) => [
    label,
    status,
    tier,
    codes.join(" "),
    reason,
    advice.join(SEPARATOR),
    evidence.map(({ from, text }) => `${from ? `[${from}] ` : ""}“${text}”`).join(SEPARATOR),
  ]);
  return (cells.length > 0 ? cells : [["", "", "", "", "", "", ""]]).map((item, index) =>
    [line, id, outcome, summary, ...item, index === 0 ? notes.join(SEPARATOR) : ""].map(cell).join(","),
  );
}

function cell(value: string | number | null | undefined): string {
  if (typeof value !== "string" || value === "") return String(value ?? "");
  const text = escapeControls(value).replace(FORMULA, "'").replace(FIGURES, "'");
  return `"${text.replaceAll('"', '""')}"`;
}
