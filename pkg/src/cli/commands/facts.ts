import type { FactsInput } from "../../facts/prepare.js";
import { reviewFacts } from "../../review/facts.js";
import type { RequestOf, ResultOf } from "../../verifier.js";
import { statusPiece } from "../decisions.js";
import { readRequiredData } from "../input.js";
import { jobCommand } from "../job.js";
import { type Cell, styled, type Terminal } from "../terminal.js";

type Request = RequestOf<"facts">;
type Result = ResultOf<"facts">;

export const facts = jobCommand<Request, Result>({
  summary: "Check generated text against a record of data",
  details: "A request has record, and any of text, signal: {pick, reasoning, tweet_text} and claimed: {field: value}.",
  examples: ["veracade facts request.json", "veracade facts posts.jsonl --record game.json --time-zone America/Denver"],
  flags: {
    record: { value: "FILE", help: "The record, for requests that have none" },
    rules: { value: "FILE", help: "Aliases, tolerances and limits, for requests that have none" },
    "time-zone": { value: "ZONE", help: "The zone that the record's times are meant in" },
    strict: { help: "Fail on statements that cannot be checked" },
  },
  async defaults(context) {
    const [record, rules, time_zone] = ["record", "rules", "time-zone"].map((flag) => context.value(flag));
    return {
      ...(record !== undefined && { record: await readRequiredData(record) }),
      ...(rules !== undefined && { rules: await readRequiredData(rules) }),
      ...(time_zone !== undefined && { time_zone }),
      ...(context.flags.strict === true && { strict: true }),
    } as Partial<Request>;
  },
  verify: (verifier, request, options) => verifier.verifyFacts(request as FactsInput, options),
  passed: (result) => result.passed,
  review: reviewFacts,
  render(result, terminal) {
    const rows = statementRows(result);
    const table = rows.length > 0 && terminal.table(["Statement", "Status", "Why"], rows);
    const correction = result.corrected_text && terminal.line(styled("bold", "Corrected: "), result.corrected_text);
    return [table, correction, summary(result, terminal)].filter(Boolean).join("\n\n");
  },
});

/** A row for each statement, in the order of the texts. */
function statementRows({ checked, findings, unchecked }: Result): Cell[][] {
  const statements = [
    ...checked
      .filter((item) => item.agrees)
      .map((item) => ({ ...item, status: statusPiece("supported", "agrees"), why: item.path })),
    ...findings.map((item) => ({ ...item, status: statusPiece("contradicted", "wrong"), why: item.message })),
    ...unchecked.map((item) => ({ ...item, status: statusPiece("unchecked"), why: item.reason })),
  ];
  const fields = new Map(
    [...new Set([...checked, ...unchecked].map((item) => item.field))].map((field, at) => [field, at]),
  );
  const order = (field: string) => fields.get(field) ?? 0;
  return statements
    .sort((a, b) => order(a.field) - order(b.field) || (a.start ?? 0) - (b.start ?? 0))
    .map(({ field, text, status, why }) => [field === "text" ? text : `${field}: ${text}`, status, why]);
}

function summary({ passed, checked, findings, unchecked }: Result, terminal: Terminal): string {
  return terminal.line(
    passed ? styled("green", "Passed") : styled("red", "Not passed"),
    `: ${checked.length} checked, ${findings.length} wrong, ${unchecked.length} unchecked`,
  );
}
