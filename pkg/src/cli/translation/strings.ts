// Files that hold one language each, paired by key.
import type { Catalogue, Traits, Unit } from "./catalogue.js";
import { type Entry, pluralUnits } from "./plurals.js";

/** i18next's `item_one`, or Rails's `item.one`. */
const PLURAL_KEY = /^(.*[._])(zero|one|two|few|many|other)$/;

/** The strings of one file. */
export interface Strings extends Pick<Traits, "syntax"> {
  path: string;
  language: string | undefined;
  byKey: Map<string, Entry>;
  /** The stems of keys that the format itself marks as plural forms. */
  plurals?: Set<string>;
  /** Keys that are marked as not to be translated. */
  fixed?: Set<string>;
  /** The originals, if a translated file records them. */
  originals?: Map<string, Entry>;
}

/** Pairs a source with its translation. */
export function pairStrings(source: Strings, target: Strings, language = target.language): Catalogue {
  const originals = source.byKey.size > 0 ? source.byKey : (target.originals ?? source.byKey);
  const isPlural = (stem: string) =>
    originals.has(`${stem}other`) &&
    (source.plurals?.has(stem) || originals.has(`${stem}one`) || stem.endsWith("_ordinal_"));
  const units = [...originals].flatMap(([key, { text, syntax }]): Unit[] => {
    const [, stem = "", form] = PLURAL_KEY.exec(key) ?? [];
    if (form === undefined || !isPlural(stem)) {
      const { text: translation = "", ...entry } = target.byKey.get(key) ?? {};
      return [{ ...(syntax && { syntax }), ...entry, key, sources: [text], target: translation }];
    }
    if (form !== "other") return [];
    const original = (name: string) => originals.get(stem + name)?.text;
    return pluralUnits(stem, original, (name) => target.byKey.get(stem + name), language);
  });
  const known = new Set([...units.map(({ key }) => key), ...(source.fixed ?? [])]);
  return {
    file: target.path,
    source_lang: source.language,
    target_lang: language,
    syntax: source.syntax ?? target.syntax,
    units,
    extra: [...target.byKey.keys()].filter((key) => !known.has(key)),
  };
}
