// The report that translations and subtitles share.
import { type Item, type Outcome, placesIn } from "../job.js";
import type { TranslationReport } from "../veracade.js";

/** `source` and `target` name the inputs that the report's offsets count in. */
export function reportOutcome({ scores, failures, notes }: TranslationReport, source: string, target: string): Outcome {
  const faults = failures.map(({ code, message }, index): Item => {
    const detail = notes.details[index];
    const isHard = code.startsWith("HARD_");
    return {
      label: inWords(code.slice("HARD_".length)),
      status: isHard ? "contradicted" : "uncertain",
      verdict: isHard ? "hard failure" : "soft failure",
      tier: detail?.tier,
      reason: message,
      faults:
        detail?.target && detail.source && /_CHANGED$/.test(code)
          ? [{ claimed: detail.target.text, actual: detail.source.text }]
          : [],
      claim: detail?.target ? placesIn(target, [detail.target])[0] : undefined,
      evidence: placesIn(source, detail?.source ? [detail.source] : []),
    };
  });
  const sound = Object.keys(scores.components).filter((name) => failures.every(({ component }) => component !== name));
  const rest: Item = {
    label: inWords(sound.join(", ")),
    status: "supported",
    verdict: "no fault",
    tier: 1,
    reason: "",
    evidence: [],
  };
  return {
    passed: notes.passed,
    headline: `${notes.passed ? "Passed" : "Rejected"}, score ${scores.total.toFixed(2)}`,
    items: sound.length > 0 ? [...faults, rest] : faults,
    notes: notes.limited.map((limit) => `Not checked: ${limit}`),
    usage: notes.usage,
  };
}

function inWords(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");
}
