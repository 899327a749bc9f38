// A glossary file, read, and the entries that it gives for a pair of languages.
import { VeracadeError } from "../../error.js";
import type { GlossaryEntry } from "../../generated/types.js";
import { primary } from "./language.js";

/** The words for one thing in one language. */
export interface Designations {
  approved: string[];
  forbidden: string[];
}

/** Terms in several languages. `languages` starts with the one that is the source unless another is asked for. */
export interface Multilingual {
  languages: string[];
  concepts: Map<string, Designations>[];
}

/** Entries as they are, or terms whose direction depends on the request. */
export type Termbase = GlossaryEntry[] | Multilingual;

/** The entries for translating between two languages. Either may be left out if the file leaves no doubt. */
export function entriesFor(termbase: Termbase, sourceLang: unknown, targetLang: unknown): GlossaryEntry[] {
  if (Array.isArray(termbase)) return termbase;
  const { languages, concepts } = termbase;
  const asked = find(languages, targetLang);
  const from = find(languages, sourceLang) ?? languages.find((language) => language !== asked);
  const others = languages.filter((language) => language !== from);
  const to = asked ?? (others.length === 1 ? others[0] : undefined);
  if (!from || !to) throw refusal(languages, "say which is the target");
  return concepts.flatMap((concept) => {
    const { approved = [], forbidden = [] } = concept.get(to) ?? {};
    if (approved.length + forbidden.length === 0) return [];
    return (concept.get(from)?.approved ?? []).map((source) => ({ source, target: approved, forbidden }));
  });
}

/** Whether the file can be used for a language. */
export function covers(termbase: Termbase, tag = ""): boolean {
  return Array.isArray(termbase) || termbase.languages.some((language) => primary(language) === primary(tag));
}

function find(languages: string[], wanted: unknown): string | undefined {
  if (typeof wanted !== "string" || wanted === "") return undefined;
  const tag = wanted.toLowerCase().replaceAll("_", "-");
  const found =
    [tag, primary(tag)].find((candidate) => languages.includes(candidate)) ??
    languages.find((language) => primary(language) === primary(tag));
  if (!found) throw refusal(languages, `it has none in ${wanted}`);
  return found;
}

function refusal(languages: string[], advice: string): VeracadeError {
  return new VeracadeError("invalid_input", `the glossary has terms in ${languages.join(", ")}; ${advice}`);
}
