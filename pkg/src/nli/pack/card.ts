// Reads the languages from a Hugging Face model card.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { ANY_LANGUAGE, languageOf, readLanguages } from "../languages.js";

/** The card's name. A model need not have one. */
export const CARD_FILE = "README.md";

/** The languages that the card in `folder` lists, if it does. */
export function cardLanguages(folder: string): string[] | undefined {
  const path = join(folder, CARD_FILE);
  const card = existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "";
  // As strings only, or Norwegian's `no` could be read as false.
  const metadata = parseDocument(/^\s*---\r?\n(.*?)\n---/s.exec(card)?.[1] ?? "", { schema: "failsafe" }).toJS();
  const tags = [metadata?.language, metadata?.language_bcp47].flat();
  return readLanguages(tags.filter(languageOf)) ?? (tags.includes("multilingual") ? [ANY_LANGUAGE] : undefined);
}
