// An app's strings with their translations, from any format, and their check.
import type { CallOptions } from "../../call.js";
import type { MessageSyntax, TranslationReport, TranslationRequest } from "../../generated/types.js";
import type { Verifier } from "../../verifier.js";
import { showProgress } from "../output.js";
import { type Finding, findingsOf, fingerprint } from "./findings.js";
import { given } from "./flags.js";

const SAMPLE_STRINGS = 100;
const SAMPLE_CHARACTERS = 1000;

/** What a file says of its strings' languages and syntax. */
export interface Traits {
  source_lang?: string | undefined;
  target_lang?: string | undefined;
  syntax?: MessageSyntax | undefined;
}

/** One string. */
export interface Unit extends Traits {
  key: string;
  /** The texts that it may be a translation of. A plural form can follow the singular or the plural. */
  sources: string[];
  /** Empty if it is not translated. */
  target: string;
  /** Where the translation is in its file, from 1. */
  line?: number | undefined;
  /** Why the format's own compiler would refuse it. */
  fault?: string | undefined;
}

/** The strings of one translation. */
export interface Catalogue extends Traits {
  /** The path of the translation. */
  file: string;
  /** What tells it from the others of a run; it goes before each key. */
  label?: string | undefined;
  /** Its one unit is the whole file. */
  isDocument?: boolean;
  units: Unit[];
  /** Keys that only the translation has. */
  extra?: string[];
}

/** What was found in the catalogues of a run. */
export interface Checked {
  missing_keys: string[];
  extra_keys: string[];
  /** One for each translated string; `task_id` is its key. */
  reports: TranslationReport[];
  findings: Finding[];
}

/** One string with its texts. It has no report if it is not translated. */
export interface CheckedString {
  id: string;
  line: number | undefined;
  source_text: string | undefined;
  hypothesis_text: string;
  report?: TranslationReport;
  findings: Finding[];
}

/** Adds to a request what the flags say. */
type Complete = (request: TranslationRequest) => TranslationRequest;

/** Checks every string. `completer` gives what the flags add to the requests of one catalogue. */
export async function checkCatalogues(
  catalogues: Catalogue[],
  verifier: Verifier,
  completer: (catalogue: Catalogue) => Promise<Complete>,
  options: CallOptions,
): Promise<Checked & { strings: CheckedString[] }> {
  const strings: CheckedString[] = [];
  const checked: Omit<Checked, "findings"> = { missing_keys: [], extra_keys: [], reports: [] };
  const total = catalogues.reduce((sum, { units }) => sum + units.length, 0);
  for (const catalogue of catalogues) {
    const { file, label, isDocument, units, extra = [], ...shared } = catalogue;
    const complete = await completer(catalogue);
    shared.source_lang ??= await languageOfSources(units, verifier);
    const named = (key: string) => (label ? `${label}:${key}` : key);
    for (const { key, sources, target, line, fault, ...own } of units.filter(hasText)) {
      const traits = { ...shared, ...given(own) };
      const place = { file, line: line ?? 1, language: traits.target_lang, key: isDocument ? "" : key };
      // A document is edited all the time, so its findings are known by their own words alone.
      const texts = isDocument ? [] : [sources[0], target];
      const string: CheckedString = {
        id: named(key),
        line,
        source_text: sources[0],
        hypothesis_text: target,
        findings: [],
      };
      strings.push(string);
      const add = (code: string, message: string) =>
        string.findings.push({ ...place, code, message, fingerprint: fingerprint(code, ...texts) });
      if (!target.trim()) {
        checked.missing_keys.push(named(key));
        add("MISSING_KEY", "it has no translation");
        continue;
      }
      if (fault) add("INVALID_STRING", fault);
      const requests = [...new Set(sources)].map((source_text) =>
        complete({ ...traits, task_id: named(key), source_text, hypothesis_text: target } as TranslationRequest),
      );
      const { report, source_text } = await bestReport(requests, verifier, options);
      Object.assign(string, { report, source_text });
      for (const finding of findingsOf(report, place, texts, isDocument ? target : undefined)) {
        string.findings.push(finding);
      }
      showProgress(`${checked.reports.push(report)} of ${total} checked`);
    }
    checked.extra_keys = checked.extra_keys.concat(extra.map(named));
  }
  return { ...checked, findings: strings.flatMap(({ findings }) => findings), strings };
}

/** One string shows too little of its language, and many together show it well. */
async function languageOfSources(units: Unit[], verifier: Verifier): Promise<string | undefined> {
  const sample = units.slice(0, SAMPLE_STRINGS).map(({ sources }) => sources[0]?.slice(0, SAMPLE_CHARACTERS));
  const { notes } = await verifier.verifyTranslation({ source_text: sample.join("\n"), hypothesis_text: "" });
  return notes.source_lang ?? undefined;
}

/** Whether there is anything to translate. */
export function hasText({ sources }: Unit): boolean {
  return Boolean(sources[0]?.trim());
}

type Reading = { report: TranslationReport; source_text: string };

async function bestReport(requests: TranslationRequest[], verifier: Verifier, options: CallOptions) {
  let best: Reading | undefined;
  for (const request of requests) {
    const report = await verifier.verifyTranslation(request, options);
    if (!best || report.scores.total > best.report.scores.total) best = { report, source_text: request.source_text };
    if (best.report.failures.length === 0) break;
  }
  return best as Reading;
}
