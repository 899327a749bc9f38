// The report that translations and subtitles share, as a review.
import type { FailureDetail, TranslationReport } from "../generated/types.js";
import { decodeSubtitles, type SubtitlesInput } from "../subtitles/bytes.js";
import { documentOf, quoteIn } from "./documents.js";
import { outcomeOf, usageNotes } from "./jobs.js";
import type { Item, Review } from "./review.js";

/** A failure of a report, or of the file that holds a string. */
export interface Problem extends Partial<FailureDetail> {
  code: string;
  message: string;
  /** A baseline accepts it. */
  isAccepted?: boolean;
}

interface Texts {
  source_text?: string | null | undefined;
  hypothesis_text: string;
}

export function problemsOf({ failures, notes }: TranslationReport): Problem[] {
  return failures.map((failure, index) => ({ ...failure, ...notes.details[index] }));
}

/** A string that was never translated has problems and no report. */
export function reviewTranslation(
  texts: Texts,
  report?: TranslationReport,
  problems = report ? problemsOf(report) : [],
): Review {
  const source = texts.source_text ? documentOf("Source", texts.source_text) : undefined;
  const target = documentOf(source ? "Translation" : "Subtitles", texts.hypothesis_text);
  const fresh = problems.filter(({ isAccepted }) => !isAccepted);
  const items = fresh.map((problem): Item => {
    const { code, message, tier, line } = problem;
    const isSoft = code.startsWith("SOFT_");
    const words = code.replace(/^(HARD|SOFT)_/, "").replaceAll("_", " ");
    const claimed = problem.target && quoteIn(target, problem.target).span;
    return {
      label: words.charAt(0) + words.slice(1).toLowerCase() + (line ? `, line ${line}` : ""),
      status: isSoft ? "uncertain" : "contradicted",
      verdict: isSoft ? "soft failure" : "hard failure",
      tier,
      reason: message,
      codes: [code],
      advice: [],
      claimed: claimed ? [claimed] : [],
      evidence: problem.source ? [quoteIn(source, problem.source)] : [],
    };
  });
  const accepted = problems.length - fresh.length;
  return {
    outcome: outcomeOf(items.every(({ status }) => status !== "contradicted")),
    ...(report && { summary: `score ${report.scores.total.toFixed(2)}` }),
    documents: source ? [target, source] : [target],
    items,
    notes: [
      ...(accepted > 0 ? [`Accepted in the baseline: ${accepted}`] : []),
      ...(report
        ? [...report.notes.limited.map((limit) => `Limited: ${limit}`), ...usageNotes(report.notes.usage)]
        : []),
    ],
  };
}

export function reviewSubtitles(request: SubtitlesInput, report: TranslationReport, problems?: Problem[]): Review {
  const { subtitles, source_subtitles, transcript } = decodeSubtitles(request);
  return reviewTranslation(
    { source_text: source_subtitles ?? transcript, hypothesis_text: subtitles },
    report,
    problems,
  );
}
