// Translated files as reviews, without what a baseline accepts.
import type { TranslationReport } from "../../generated/types.js";
import type { Review } from "../../review/review.js";
import { type Problem, reviewTranslation } from "../../review/translation.js";
import type { CheckedString } from "./catalogue.js";
import type { Finding } from "./findings.js";

/** `findings` ends with the report's failures, in their order. `fresh` is those that no baseline accepts. */
export function problemsAmong(findings: Finding[], fresh: Set<Finding>, report?: TranslationReport): Problem[] {
  const first = findings.length - (report?.failures.length ?? 0);
  return findings.map((finding, index) => ({
    code: finding.code,
    message: finding.message,
    ...report?.notes.details[index - first],
    isAccepted: !fresh.has(finding),
  }));
}

export function reviewStrings(strings: CheckedString[], findings: Finding[]): Review[] {
  const fresh = new Set(findings);
  return strings.map(({ id, line, report, findings: own, ...texts }) => ({
    ...reviewTranslation(texts, report, problemsAmong(own, fresh, report)),
    id,
    line,
  }));
}
