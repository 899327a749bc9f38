// Two catalogues in JSON or YAML: flat, nested, i18next, ARB, FormatJS or a browser extension's.
import { VeracadeError } from "../../error.js";
import { isRecord } from "../../json.js";
import { readData } from "../input.js";
import { type Catalogue, pluralRules, singularShowsCount, type Unit, withoutCount } from "./catalogue.js";
import { asTag, languageOfPath } from "./language.js";

/** i18next's `item_one`, or Rails's `item.one`. */
const PLURAL_KEY = /^(.*[._])(zero|one|two|few|many|other)$/;
/** The fields beside a message that describe it to translators. */
const NOTES = ["description", "placeholders", "context", "meaning", "id"];
const MAX_DEPTH = 127;
/** Counts that reach every plural category that an app is likely to show. */
const EVERYDAY_COUNTS = Array.from({ length: 120 }, (_, count) => count);

interface Strings {
  language: string | undefined;
  byKey: Map<string, string>;
}

/** Pairs the strings of two files by key. */
export async function readJsonCatalogues(
  sourcePath: string,
  targetPath: string,
  targetLang: string | undefined,
): Promise<Catalogue> {
  const [source, target] = [await readStrings(sourcePath), await readStrings(targetPath)];
  const language = targetLang ?? target.language;
  const rules = pluralRules(language);
  const categories = rules && [...new Set(EVERYDAY_COUNTS.map((count) => rules.select(count)))];
  const isPlural = (stem: string) => source.byKey.has(`${stem}other`) && source.byKey.has(`${stem}one`);
  const units = [...source.byKey].flatMap(([key, text]): Unit[] => {
    const [, stem = "", form] = PLURAL_KEY.exec(key) ?? [];
    if (!isPlural(stem)) return [{ key, sources: [text], target: target.byKey.get(key) ?? "" }];
    if (form !== "other") return [];
    const needed = [...(categories ?? []), "other"];
    const forms = ["zero", "one", "two", "few", "many", "other"].filter(
      (name) => needed.includes(name) || target.byKey.has(stem + name),
    );
    return forms.map((name) => {
      const own = source.byKey.get(stem + name) ?? text;
      const isOneNumber = ["zero", "one", "two"].includes(name) && !singularShowsCount(language);
      return {
        key: stem + name,
        sources: isOneNumber ? [own, text, withoutCount(own)] : [text],
        target: target.byKey.get(stem + name) ?? "",
      };
    });
  });
  const known = new Set(units.map(({ key }) => key));
  return {
    source_lang: source.language,
    target_lang: language,
    units,
    extra: [...target.byKey.keys()].filter((key) => !known.has(key)),
  };
}

async function readStrings(path: string): Promise<Strings> {
  const data = await readData(path);
  if (typeof data !== "object" || data === null)
    throw new VeracadeError("invalid_input", `${path}: expected strings under keys`);
  // Rails puts everything under the name of the locale.
  const [[firstKey = "", inner] = [], ...others] = Object.entries(data);
  const wrapper = others.length === 0 && isRecord(inner) ? asTag(firstKey) : undefined;
  const declared = isRecord(data) && typeof data["@@locale"] === "string" ? data["@@locale"] : undefined;
  const byKey = new Map<string, string>();
  const collect = (value: unknown, keys: string[]): void => {
    if (keys.length > MAX_DEPTH)
      throw new VeracadeError("limit_exceeded", `${path}: it is nested more than ${MAX_DEPTH} levels deep`);
    const text = messageOf(value, keys.length);
    if (text !== undefined) byKey.set(keys.join("."), text);
    if (text !== undefined || typeof value !== "object" || value === null) return;
    for (const [key, child] of Object.entries(value)) {
      if (!key.startsWith("@") && key !== "$schema") collect(child, [...keys, key]);
    }
  };
  collect(wrapper ? inner : data, []);
  return { language: declared ?? wrapper ?? languageOfPath(path), byKey };
}

function messageOf(value: unknown, depth: number): string | undefined {
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (!isRecord(value) || depth !== 1) return undefined;
  const [field = "", ...others] = Object.keys(value).filter((key) => !NOTES.includes(key));
  const text = value[field];
  return others.length === 0 && ["message", "defaultMessage"].includes(field) && typeof text === "string"
    ? text
    : undefined;
}
