// Which plural forms a language needs, and what each may be a translation of.
import type { Unit } from "./catalogue.js";

export const FORMS = ["zero", "one", "two", "few", "many", "other"];
/** Categories that only larger counts or fractions reach are not asked for. */
export const COUNTS = Array.from({ length: 1001 }, (_, count) => count);
/** gettext's rule: a form for fewer of those counts than this may spell the number out. */
const MANY_COUNTS = 5;
/** A count in printf or in braces. */
const COUNT = /%(\d\$|\(\w+\))?['I]?l*[diu]|\{\{\s*count\s*(,[^}]*)?\}\}|%?\{(count|n|0)?\}/;

/** Any placeholder. One that is alone in a plural is its count, formatted beforehand: "%s bytes". */
const PLACEHOLDER = /%(\d\$|\(\w+\))?[s@]|\{\{[^{}]*\}\}|%?\{\w+\}|%\w+%/g;

/** A string as a file has it. */
export type Entry = Pick<Unit, "line" | "fault" | "syntax"> & { text: string };

/** The texts that a form used for `uses` counts may translate: its own in the source, or the general plural. */
export function sourcesOfForm(own: string, plural: string, uses: number): string[] {
  if (uses < MANY_COUNTS) return [own, plural, withoutCount(own), withoutCount(plural)];
  return COUNT.test(own) || !COUNT.test(plural) ? [plural, own] : [plural];
}

function withoutCount(text: string): string {
  return text.replace(COUNT.test(text) || text.match(PLACEHOLDER)?.length !== 1 ? COUNT : PLACEHOLDER, "");
}

const usesByLanguage = new Map<string, Map<string, number> | undefined>();

/** For how many counts CLDR uses each category, in order; undefined if the language is not known. */
export function categoriesOf(language: string | undefined, type: Intl.PluralRuleType) {
  const tag = language?.replace("_", "-").match(/^[a-z]{2,3}\b(-[a-z]{2}\b)?/i)?.[0];
  if (!tag || Intl.PluralRules.supportedLocalesOf(tag).length === 0) return undefined;
  const name = `${tag} ${type}`;
  if (!usesByLanguage.has(name)) {
    const rules = new Intl.PluralRules(tag, { type });
    const selected = COUNTS.map((count) => rules.select(count) as string);
    const uses = FORMS.map((form) => [form, selected.filter((category) => category === form).length] as const);
    usesByLanguage.set(name, new Map(uses.filter(([, count]) => count > 0)));
  }
  return usesByLanguage.get(name);
}

/** A unit for each form that the language needs or the translation has. Its key is `stem` and the form. */
export function pluralUnits(
  stem: string,
  source: (form: string) => string | undefined,
  target: (form: string) => Entry | undefined,
  language: string | undefined,
): Unit[] {
  const categories = categoriesOf(language, stem.endsWith("_ordinal_") ? "ordinal" : "cardinal");
  const plural = source("other") ?? "";
  const nearest = FORMS.map(target).find(Boolean)?.line;
  return FORMS.filter((form) => form === "other" || categories?.has(form) || target(form)).map((form) => {
    const { text = "", ...entry } = target(form) ?? { line: nearest };
    const uses = form === "other" ? MANY_COUNTS : (categories?.get(form) ?? 0);
    return { ...entry, key: stem + form, sources: sourcesOfForm(source(form) ?? plural, plural, uses), target: text };
  });
}
