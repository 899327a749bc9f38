import { createVerifier } from "../../entries/node.js";
import { reviewAnswer } from "../../review/jobs.js";
import type { RequestOf, ResultOf } from "../../verifier.js";
import { clearVerification, isFolder, readQuery, readSettings, writeVerification } from "../answer-folder.js";
import { decisionTable, summaryLine } from "../decisions.js";
import { naming } from "../input.js";
import { jobCommand } from "../job.js";
import { readOptions } from "../options.js";
import { type Piece, styled, type Terminal } from "../terminal.js";

const VERDICT_STYLES = { pass: "green", revise: "yellow", reject: "red" } as const;

export const answer = jobCommand<RequestOf<"answer">, ResultOf<"answer">>({
  summary: "Check an answer and its citations against its passages",
  usage: "[FILE|FOLDER|-]",
  details:
    "A request has answer, passages: [{id, text}] or messages, and perhaps question. A folder holds " +
    "query-analysis.yaml, retrieval.yaml and synthesis.yaml; the result is written there as verification.yaml.",
  flags: {
    "no-citations": { help: "Do not require citations" },
    "as-of": { value: "DATE", help: "The day against which the dates of passages are held" },
  },
  examples: ["veracade answer request.json", "veracade answer output/QUERY_ID/"],
  verify: (verifier, request, options) => verifier.verifyAnswer(request, options),
  passed: (result) => result.passed,
  review: reviewAnswer,
  render,
  defaults: async (context) => fromFlags(context.flags["no-citations"], context.value("as-of")),

  async checkFiles(context, options) {
    const [folder, ...others] = context.files;
    if (folder === undefined || others.length > 0 || !isFolder(folder)) return undefined;
    await clearVerification(folder);
    const { query_id, request } = await readQuery(folder);
    const verifier = await createVerifier({ ...(await readSettings(folder)), ...(await readOptions(context)) });
    const complete = { ...request, ...fromFlags(context.flags["no-citations"], context.value("as-of")) };
    const result = { query_id, ...(await naming(folder, () => verifier.verifyAnswer(complete, options))) };
    await writeVerification(folder, result);
    return {
      result,
      passed: result.passed,
      render: (terminal) => render(result, terminal),
      reviews: () => [{ ...reviewAnswer(complete, result), id: query_id }],
    };
  },
});

function fromFlags(noCitations: unknown, as_of: string | undefined): Partial<RequestOf<"answer">> {
  return { ...(noCitations ? { require_citations: false } : {}), ...(as_of && { as_of }) };
}

function render(result: ResultOf<"answer">, terminal: Terminal): string {
  const rows = result.claims.map((claim) => ({ ...claim, item: claim.text }));
  const list = (title: string, items: Piece[][]) =>
    items.length > 0 &&
    [terminal.line(styled("bold", title)), ...items.map((item) => terminal.line("  - ", ...item))].join("\n");
  const asItems = (reasons: string[]) => reasons.map((reason) => [reason]);
  const notes = result.revision_notes.map((note) => [styled("cyan", note.claim), ` ${note.issue} ${note.suggestion}`]);
  const verdict = terminal.line(
    "Verdict: ",
    styled(VERDICT_STYLES[result.verdict], result.verdict),
    ` (hallucination risk ${result.hallucination_risk}, confidence ${result.confidence.toFixed(2)})`,
  );
  return [
    rows.length > 0 && decisionTable(terminal, "Claim", rows),
    list("To revise", notes),
    list("Rejected for", asItems(result.rejection_reasons)),
    list("For human review", asItems(result.human_review.reasons)),
    `${summaryLine(terminal, result.passed, rows, result.usage)}\n${verdict}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
