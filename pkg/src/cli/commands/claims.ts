import { reviewClaims } from "../../review/jobs.js";
import type { RequestOf, ResultOf } from "../../verifier.js";
import { decisionTable, summaryLine } from "../decisions.js";
import { jobCommand } from "../job.js";

export const claims = jobCommand<RequestOf<"claims">, ResultOf<"claims">>({
  summary: "Check claims against a source",
  details: "A request has source (text or JSON), and claims: [string].",
  examples: ["veracade claims request.json", "veracade claims requests.jsonl --jobs 4"],
  verify: (verifier, request, options) => verifier.verifyClaims(request, options),
  passed: (result) => result.passed,
  review: reviewClaims,
  render({ claims, passed, usage }, terminal) {
    const rows = claims.map((claim) => ({
      ...claim,
      item: claim.text,
      reason: `${claim.reason} (support ${claim.support.toFixed(2)})`,
    }));
    return `${decisionTable(terminal, "Claim", rows)}\n\n${summaryLine(terminal, passed, rows, usage)}`;
  },
});
