// What the arguments of the translation command name.
import { statSync } from "node:fs";
import { VeracadeError } from "../../error.js";
import type { Context } from "../command.js";
import { readText } from "../input.js";
import { type Catalogue, hasText } from "./catalogue.js";
import { readFolder } from "./folder.js";
import { BILINGUAL, DOCUMENT, readBilingual, readStrings, UNREADABLE, unknownFormat } from "./formats.js";
import { languageOfPath, primary } from "./language.js";
import { pairStrings } from "./strings.js";

const refusal = (message: string) => new VeracadeError("invalid_input", message);

/** The translations to check; undefined if the argument is a request. */
export async function readCatalogues(context: Context): Promise<Catalogue[] | undefined> {
  const catalogues = await read(context);
  if (catalogues?.some(({ units }) => units.some(hasText)) === false) {
    throw refusal(`${context.files[0]}: the source holds no strings`);
  }
  return catalogues;
}

async function read(context: Context): Promise<Catalogue[] | undefined> {
  const [first = "", second, third] = context.files;
  const language = context.value("lang");
  if (third !== undefined || (second !== undefined && context.files.some((path) => BILINGUAL.test(path)))) {
    throw refusal("translation takes two catalogues, or one folder, request, PO, XLIFF or .xcstrings file");
  }
  if (second !== undefined) {
    if (DOCUMENT.test(first)) return [await readDocuments(first, second)];
    return [pairStrings(await readStrings(first), await readStrings(second), language)];
  }
  if (first && statSync(first, { throwIfNoEntry: false })?.isDirectory()) {
    return inLanguage(first, await readFolder(first, context.value("source-lang")), language);
  }
  if (/\.xcstrings$/i.test(first)) {
    const found = inLanguage(first, await readBilingual(first, language), language);
    return found.map((catalogue) => ({ ...catalogue, ...(found.length > 1 && { label: catalogue.target_lang }) }));
  }
  if (BILINGUAL.test(first)) return readBilingual(first, language);
  if (UNREADABLE.test(first)) throw unknownFormat(first);
  if (/\.(xml|strings|arb)$/i.test(first)) throw refusal(`${first}: name its source first, or the folder of both`);
  return undefined;
}

async function readDocuments(source: string, target: string): Promise<Catalogue> {
  const units = [{ key: target, sources: [await readText(source)], target: await readText(target) }];
  const [source_lang, target_lang] = [source, target].map(languageOfPath);
  // Two files in one language's folder are not both in that language.
  return { file: target, isDocument: true, units, ...(source_lang !== target_lang && { source_lang, target_lang }) };
}

/** Where there are several languages, `--lang` picks one. */
function inLanguage(path: string, catalogues: Catalogue[], language: string | undefined): Catalogue[] {
  const tagOf = (tag = "") => tag.toLowerCase().replaceAll("_", "-");
  const exact = catalogues.filter(({ target_lang }) => !language || tagOf(target_lang) === tagOf(language));
  const found = exact.length > 0 ? exact : catalogues.filter((one) => primary(one.target_lang ?? "") === language);
  if (found.length > 0) return found;
  throw refusal(`${path}: no translation${language ? ` into ${language}` : ""} with its source was found`);
}
