// The report that translations and subtitles share, as a review.
import type { FailureDetail, TranslationReport } from "../generated/types.js";
import { decodeSubtitles, type SubtitlesInput } from "../subtitles/bytes.js";
import { documentOf, quoteIn } from "./documents.js";
import { outcomeOf } from "./jobs.js";
import type { Document, Item, Review } from "./review.js";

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
export function reviewTranslation(texts: Texts, report?: TranslationReport, problems?: Problem[]): Review {
  const source = texts.source_text ? documentOf("Source", "/source_text", texts.source_text) : undefined;
  return reviewPair(source, documentOf("Translation", "/hypothesis_text", texts.hypothesis_text), report, problems);
}

export function reviewSubtitles(request: SubtitlesInput, report: TranslationReport, problems?: Problem[]): Review {
  const { subtitles, source_subtitles, transcript } = decodeSubtitles(request);
  const spoken = transcript ? documentOf("Transcript", "/transcript", transcript) : undefined;
  const source = source_subtitles ? documentOf("Source", "/source_subtitles", source_subtitles) : spoken;
  return reviewPair(source, documentOf("Subtitles", "/subtitles", subtitles), report, problems);
}

function reviewPair(
  source: Document | undefined,
  target: Document,
  report?: TranslationReport,
  problems = report ? problemsOf(report) : [],
): Review {
  const fresh = problems.filter(({ isAccepted }) => !isAccepted);
  const items = fresh.map((problem): Item => {
    const { code, message, tier, line } = problem;
    const isSoft = code.startsWith("SOFT_");
    const words = code.replace(/^(HARD|SOFT)_/, "").replaceAll("_", " ");
    const claim = problem.target ? quoteIn(target, problem.target).span : undefined;
    // In subtitles the places are whole cues, not the wrong words.
    const wrong = line ? undefined : problem.target?.text;
    const actual = code.endsWith("_CHANGED") ? problem.source?.text : undefined;
    return {
      label: words.charAt(0) + words.slice(1).toLowerCase() + (line ? `, line ${line}` : ""),
      status: isSoft ? "uncertain" : "contradicted",
      verdict: isSoft ? "soft failure" : "hard failure",
      tier,
      reason: message.replace(`line ${line}: `, ""),
      codes: [code],
      advice: [],
      claim,
      slips: wrong ? [{ claimed: wrong, actual, span: claim }] : [],
      evidence: problem.source ? [quoteIn(source, problem.source)] : [],
    };
  });
  const accepted = problems.length - fresh.length;
  return {
    outcome: outcomeOf(items.every(({ status }) => status !== "contradicted")),
    ...(report && { summary: `score ${report.scores.total.toFixed(2)}` }),
    documents: source ? [target, source] : [target],
    items,
    listsOnlyFaults: true,
    notes: [
      ...(accepted > 0 ? [`Accepted in the baseline: ${accepted}`] : []),
      ...(report?.notes.limited ?? []).map((limit) => `Limited: ${limit}`),
    ],
    usage: report?.notes.usage,
  };
}
