// An app's strings with their translations, from any format, and their check.
import type { CallOptions } from "../../call.js";
import { VeracadeError } from "../../error.js";
import type { TranslationReport, TranslationRequest } from "../../generated/types.js";
import type { Verifier } from "../../verifier.js";
import { showProgress } from "../output.js";

/** One string. */
export interface Unit {
  key: string;
  /** The texts that it may be a translation of. A plural form can follow the singular or the plural. */
  sources: string[];
  /** Empty if it is not translated. */
  target: string;
  /** Where a file holds several languages. */
  languages?: Languages;
}

/** What a file says of its languages. */
export interface Languages {
  source_lang?: string | undefined;
  target_lang?: string | undefined;
}

/** The strings of a file, or of a pair of files. */
export interface Catalogue extends Languages {
  units: Unit[];
  /** Keys that only the translation has. */
  extra?: string[];
}

/** The outcome for a catalogue. */
export interface CatalogueResult {
  /** No key is missing, and no string has a hard failure. */
  passed: boolean;
  missing_keys: string[];
  extra_keys: string[];
  /** One for each translated string; `task_id` is its key. */
  reports: TranslationReport[];
}

/** A count in printf or in braces. */
const COUNT = /%(\d\$|\(\w+\))?l*[diu]|\{\{\s*count\s*\}\}|%?\{(count|n|0)?\}/;

/** What a form that stands for one number only, as "a file" does, may be a translation of. */
export function withoutCount(source: string): string {
  return source.replace(COUNT, "");
}

/** Whether a language's singular is also used for 21, and so has to show the number. */
export function singularShowsCount(language: string | undefined): boolean {
  return pluralRules(language)?.select(21) === "one";
}

/** CLDR's rules for a language, if it is known. */
export function pluralRules(language: string | undefined): Intl.PluralRules | undefined {
  const tag = language?.replace("_", "-").match(/^[a-z]{2,3}\b(-[a-z]{2}\b)?/i)?.[0];
  return tag && Intl.PluralRules.supportedLocalesOf(tag).length > 0 ? new Intl.PluralRules(tag) : undefined;
}

/** Checks every string. `complete` adds to a request what the flags say. */
export async function checkCatalogue(
  { units, extra = [], ...languages }: Catalogue,
  verifier: Verifier,
  complete: (request: TranslationRequest) => TranslationRequest,
  options: CallOptions,
): Promise<CatalogueResult> {
  const strings = units.filter((unit) => unit.sources[0]?.trim());
  if (strings.length === 0) throw new VeracadeError("invalid_input", "the source holds no strings");
  const reports: TranslationReport[] = [];
  for (const unit of strings.filter(({ target }) => target.trim())) {
    let best: TranslationReport | undefined;
    for (const source_text of new Set(unit.sources)) {
      const request = { ...languages, ...unit.languages, task_id: unit.key, source_text, hypothesis_text: unit.target };
      const report = await verifier.verifyTranslation(complete(request as TranslationRequest), options);
      if (!best || report.notes.passed) best = report;
      if (report.notes.passed) break;
    }
    if (best) showProgress(`${reports.push(best)} of ${strings.length} checked`);
  }
  const missing_keys = strings.filter(({ target }) => !target.trim()).map(({ key }) => key);
  const passed = missing_keys.length === 0 && reports.every((report) => report.notes.passed);
  return { passed, missing_keys, extra_keys: extra, reports };
}
