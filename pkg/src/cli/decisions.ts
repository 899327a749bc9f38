// The table and the closing line that the cascade's jobs share.
import type { Evidence, Status, Usage } from "../generated/types.js";
import { counted, type Piece, type Style, styled, type Terminal } from "./terminal.js";

/** A sign as well as a colour, so that neither is needed alone. */
const MARKS: Record<Status, [Style, string]> = {
  supported: ["green", "✓"],
  contradicted: ["red", "✗"],
  unsupported: ["red", "✗"],
  uncertain: ["yellow", "?"],
  unchecked: ["dim", "-"],
};
const MAX_QUOTES = 2;

/** One checked item. */
export interface DecisionRow {
  /** What was checked. */
  item: Piece;
  status: Status;
  tier?: number | null;
  reason: string;
  evidence: Evidence[];
}

/** A status in its colour, after its sign. `label` replaces its name. */
export function statusPiece(status: Status, label: string = status): Piece {
  const [style, sign] = MARKS[status];
  return styled(style, `${sign} ${label}`);
}

/** A row for each item, with its reason and evidence. `heading` names the items. */
export function decisionTable(terminal: Terminal, heading: string, rows: DecisionRow[]): string {
  return terminal.table(
    [heading, "Status", "Tier", "Why"],
    rows.map(({ item, status, tier, reason, evidence }) => [
      item,
      statusPiece(status),
      String(tier ?? "-"),
      [reason, ...evidence.slice(0, MAX_QUOTES).map(quote)],
    ]),
  );
}

/** Such as "Not passed: 4 supported, 1 contradicted (3 model calls)". */
export function summaryLine(terminal: Terminal, passed: boolean, rows: { status: Status }[], usage?: Usage): string {
  const counts = Object.keys(MARKS).flatMap((status) => {
    const count = rows.filter((row) => row.status === status).length;
    return count > 0 ? [`${count} ${status}`] : [];
  });
  const calls = { "model call": usage?.nli_calls, "judge call": usage?.judge_calls };
  const costs = Object.entries(calls).flatMap(([noun, count]) => (count ? [counted(count, noun)] : []));
  return terminal.line(
    passed ? styled("green", "Passed") : styled("red", "Not passed"),
    `: ${counts.join(", ") || "nothing to check"}`,
    costs.length > 0 ? styled("dim", ` (${costs.join(", ")})`) : "",
  );
}

function quote({ text, source_id }: Evidence): Piece {
  return styled("cyan", `${source_id ? `[${source_id}] ` : ""}“${text}”`);
}
