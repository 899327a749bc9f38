// Apple's .strings files and string catalogues.
import { VeracadeError } from "../../error.js";
import { isRecord } from "../../json.js";
import { dataIn } from "../../reply.js";
import { warn } from "../output.js";
import { parseJson } from "../parse.js";
import { counted } from "../terminal.js";
import type { Catalogue, Unit } from "./catalogue.js";
import { QUOTED, unescaped } from "./escapes.js";
import { languageOfPath } from "./language.js";
import { lineFinder, linesOfKeys } from "./lines.js";
import { type Entry, pluralUnits } from "./plurals.js";
import type { Strings } from "./strings.js";

const WORD = String.raw`${QUOTED}|[\w.$:/-]+`;
const COMMENT = String.raw`/\*[^]*?\*/|//.*`;
const STATEMENT = String.raw`\s+|(${COMMENT})|(${WORD})\s*(?:=\s*(${WORD})\s*)?(?:/\*[^*]*\*/\s*)?;`;
/** How Xcode records a storyboard's own text above its translation. */
const STORYBOARD_NOTE = new RegExp(String.raw`^(?:/\* )?Class = "\w+"; [^=]+ = (${QUOTED}); ObjectID`);
const SUBSTITUTION = /%(?:\d+\$)?#@(\w+)@/g;
const MAX_DEPTH = 8;

const unquoted = (word: string) => (word.startsWith('"') ? unescaped(word.slice(1, -1)) : word);

/** Where no source is given, it is the key, unless that is an identifier such as `menu.open` or `Xy1-ab-2cd.title`. */
const readsAsText = (key: string) => /\s/.test(key) || !/\w[._]\w|^[a-z]+[A-Z]/.test(key);

/** Reads `"key" = "text";` lines. */
export function readAppleStrings(path: string, text: string): Strings {
  const [byKey, originals, lineAt] = [new Map<string, Entry>(), new Map<string, Entry>(), lineFinder(text)];
  const statement = new RegExp(STATEMENT, "y");
  let note: string | undefined;
  while (statement.lastIndex < text.length) {
    const line = lineAt(statement.lastIndex);
    const [read, comment, name, value] = statement.exec(text) ?? [];
    if (!read) {
      throw new VeracadeError("invalid_input", `not a valid .strings file: line ${line} is not "key" = "text";`);
    }
    if (comment) note = STORYBOARD_NOTE.exec(comment)?.[1];
    if (!name) continue;
    const key = unquoted(name);
    byKey.set(key, { text: unquoted(value ?? name), line });
    // With no source file, a key that reads as text is the text.
    if (note || readsAsText(key)) originals.set(key, { text: note ? unquoted(note) : key });
    note = undefined;
  }
  return { path, language: languageOfPath(path), byKey, originals };
}

/** Reads a string catalogue: one catalogue for each language but the source's. */
export async function readXcstrings(path: string, file: string): Promise<Catalogue[]> {
  const text = dataIn(file);
  const data = parseJson(text);
  if (!isRecord(data) || !isRecord(data.strings) || typeof data.sourceLanguage !== "string") {
    throw new VeracadeError("invalid_input", "not a string catalogue: expected sourceLanguage and strings");
  }
  const [source_lang, lines] = [data.sourceLanguage, await linesOfKeys(text)];
  const strings = Object.entries(data.strings)
    .map(([key, value]) => ({ key, entry: record(value), localizations: record(record(value).localizations) }))
    .filter(({ entry }) => entry.shouldTranslate !== false && entry.extractionState !== "stale");
  const originals = new Map(
    strings.map(({ key, entry, localizations }) => {
      const source = variants(localizations[source_lang], "", lines);
      const note = STORYBOARD_NOTE.exec(String(entry.comment))?.[1];
      if (source.size === 0 && (note || readsAsText(key))) source.set("", { text: note ? unquoted(note) : key });
      return [key, source];
    }),
  );
  const unknown = [...originals].filter(([, source]) => source.size === 0).map(([key]) => key);
  if (unknown.length > 0)
    warn(`${path}: skipped ${counted(unknown.length, "key")} with no source text, such as ${unknown[0]}`);
  const languages = new Set(strings.flatMap(({ localizations }) => Object.keys(localizations)));
  return [...languages]
    .filter((language) => language !== source_lang)
    .sort()
    .map((language) => {
      const units = strings.flatMap(({ key, localizations }) => {
        const source = originals.get(key);
        const target = variants(localizations[language], `strings.${key}.localizations.${language}`, lines);
        return source?.size ? unitsOf(key, source, target, language, lines.get(`strings.${key}`)) : [];
      });
      return { file: path, source_lang, target_lang: language, units };
    });
}

function record(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

/** A translation's whole texts, by names such as "", ".device.mac" or ".plural.one". */
function variants(localization: unknown, place: string, lines: Map<string, number>, depth = 0): Map<string, Entry> {
  const { stringUnit, variations, substitutions } = record(localization);
  const found = new Map<string, Entry>();
  const { value } = record(stringUnit);
  if (typeof value === "string") found.set("", { text: value, line: lines.get(`${place}.stringUnit.value`) });
  for (const [kind, cases] of Object.entries(depth < MAX_DEPTH ? record(variations) : {})) {
    for (const [name, inner] of Object.entries(record(cases))) {
      const nested = variants(inner, `${place}.variations.${kind}.${name}`, lines, depth + 1);
      for (const [rest, entry] of nested) found.set(`.${kind}.${name}${rest}`, entry);
    }
  }
  const parts = new Map(
    Object.entries(depth === 0 ? record(substitutions) : {}).map(([name, part]) => {
      const { argNum, formatSpecifier = "lld" } = record(part);
      const forms = variants(part, `${place}.substitutions.${name}`, lines, 1);
      const argument = `%${argNum ? `${argNum}$` : ""}${formatSpecifier}`;
      for (const form of forms.values()) form.text = form.text.replaceAll("%arg", () => argument);
      return [name, forms];
    }),
  );
  return parts.size === 0 ? found : substituted(found, parts);
}

/** Each text once for each form of each part that it names, with its other parts in the plural. */
function substituted(texts: Map<string, Entry>, parts: Map<string, Map<string, Entry>>): Map<string, Entry> {
  const whole = new Map<string, Entry>();
  for (const [variant, outer] of texts) {
    const used = [...parts].filter(([name]) => outer.text.includes(`#@${name}@`));
    if (used.length === 0) whole.set(variant, outer);
    for (const [name, forms] of used) {
      for (const [form, entry] of forms) {
        const text = outer.text.replace(SUBSTITUTION, (written, other: string) =>
          other === name ? entry.text : (parts.get(other)?.get(".plural.other")?.text ?? written),
        );
        whole.set(`${variant}.${name}${form}`, { ...entry, text });
      }
    }
  }
  return whole;
}

/** Languages vary a string as each needs, so a variant that the source lacks follows its most general text. */
function unitsOf(key: string, source: Map<string, Entry>, target: Map<string, Entry>, language: string, line?: number) {
  const general = (source.get("") ?? [...source].findLast(([name]) => name.endsWith(".other"))?.[1])?.text ?? "";
  if (target.size === 0) return [{ key, sources: [general], target: "", line }];
  const stems = new Set([...target.keys()].map((name) => name.replace(/(?<=\.plural\.)\w+$/, "")));
  return [...stems].flatMap((stem): Unit[] => {
    if (stem.endsWith(".plural.")) {
      const original = (form: string) => source.get(stem + form)?.text ?? (form === "other" ? general : undefined);
      return pluralUnits(key + stem, original, (form) => target.get(stem + form), language);
    }
    const { text = "", ...entry } = target.get(stem) ?? {};
    return [{ ...entry, key: key + stem, sources: [source.get(stem)?.text ?? general], target: text }];
  });
}
