// Finds the sources and translations in a locales folder.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, VeracadeError } from "../../error.js";
import { warn } from "../output.js";
import type { Catalogue } from "./catalogue.js";
import { BILINGUAL, DOCUMENT, MONOLINGUAL, readBilingual, readStrings, UNREADABLE, unknownFormat } from "./formats.js";
import { languageOfFolder, languageOfName, primary } from "./language.js";
import { pairStrings } from "./strings.js";

/** The folders in which Android and Apple keep the source. */
const DEFAULT_FOLDERS = ["values", "Base.lproj"];
const SKIPPED = /^(\.|node_modules$|build$|donottranslate)/;

/** A file of one language. */
interface Member {
  /** Its path inside the folder. */
  name: string;
  /** Empty for a platform's default. */
  language: string;
  /** Its path with `*` for the language, which its counterparts share. */
  slot: string;
  /** The folder that is named for the language, if one is. */
  home?: string;
}

/** Every translation under a folder, each labelled with its path inside it. */
export async function readFolder(folder: string, sourceLang = "en"): Promise<Catalogue[]> {
  const names = await listFiles(folder, "");
  const members = names.filter((name) => !BILINGUAL.test(name)).flatMap((name) => memberOf(name) ?? []);
  const catalogues: Catalogue[] = [];
  for (const name of names.filter((name) => BILINGUAL.test(name) && !/\.pot$/i.test(name))) {
    const found = await readBilingual(join(folder, name), undefined);
    // A file of the source language is only what translators start from.
    const translations = found.filter(({ target_lang }) => target_lang?.toLowerCase() !== sourceLang.toLowerCase());
    for (const catalogue of translations) {
      catalogues.push({ ...catalogue, label: found.length > 1 ? `${name}:${catalogue.target_lang}` : name });
    }
  }
  for (const slot of new Set(members.map((member) => member.slot))) {
    const files = members.filter((member) => member.slot === slot);
    const path = join(folder, files[0]?.name ?? "");
    if (MONOLINGUAL.test(slot)) catalogues.push(...(await readSlot(folder, files, members, sourceLang)));
    else if (UNREADABLE.test(slot) || DOCUMENT.test(slot)) warn(`skipped ${unknownFormat(path).message}`);
  }
  return catalogues;
}

async function listFiles(folder: string, inside: string): Promise<string[]> {
  const entries = await readdir(join(folder, inside), { withFileTypes: true }).catch((error) => {
    throw new VeracadeError("invalid_input", `cannot read ${join(folder, inside)}: ${messageOf(error)}`);
  });
  const listed = entries
    .filter(({ name }) => !SKIPPED.test(name))
    .map((entry) => (entry.isDirectory() ? listFiles(folder, `${inside}${entry.name}/`) : [inside + entry.name]));
  return (await Promise.all(listed)).flat().sort();
}

function memberOf(name: string): Member | undefined {
  const folders = name.split("/");
  const file = folders.pop() ?? "";
  const at = folders.findIndex((part) => DEFAULT_FOLDERS.includes(part) || languageOfFolder(part));
  const inName = languageOfName(file);
  const language = languageOfFolder(folders[at] ?? "") ?? "";
  // `de/de.json` is named twice, and `de/sign_up_it.json` once.
  const rest = inName?.language === language ? inName.rest : file;
  if (at >= 0 && !(inName?.rest.startsWith("*") && inName.language !== language)) {
    const slot = [...folders.with(at, "*"), rest].join("/");
    return { name, language, slot, home: folders.slice(0, at + 1).join("/") };
  }
  return inName && { name, language: inName.language, slot: [...folders, inName.rest].join("/") };
}

/** Pairs the files that differ only in language. */
async function readSlot(folder: string, files: Member[], all: Member[], sourceLang: string): Promise<Catalogue[]> {
  const wanted = sourceLang.toLowerCase().replaceAll("_", "-");
  const original =
    files.find(({ language }) => language === "") ??
    files.find(({ language }) => language === wanted) ??
    files.find(({ language }) => language === `${wanted}-us`) ??
    files.find(({ language }) => primary(language) === primary(wanted));
  const [first] = files;
  if (!first) return [];
  const path = join(folder, (original ?? first).name);
  const source = original ? await readStrings(path) : { path, language: wanted, byKey: new Map() };
  const catalogues: Catalogue[] = [];
  for (const member of [...files, ...(source.byKey.size > 0 && original ? absentFiles(original, files, all) : [])]) {
    if (member === original) continue;
    const [path, { language }] = [join(folder, member.name), member];
    const target = files.includes(member) ? await readStrings(path) : { path, language, byKey: new Map() };
    const catalogue = pairStrings({ ...source, language: source.language ?? wanted }, target, language);
    if (catalogue.units.length > 0) catalogues.push({ ...catalogue, label: member.name });
    else if (target.byKey.size > 0) warn(`skipped ${path}: it has no source in ${wanted}; see --source-lang`);
  }
  return catalogues.map((catalogue) => withoutInherited(catalogue, catalogues));
}

/** The files that other languages' folders ought to have, as they translate others of the source's folder. */
function absentFiles(original: Member, files: Member[], all: Member[]): Member[] {
  const { home, name, slot } = original;
  if (home === undefined) return [];
  const siblings = new Set(all.filter((member) => member.home === home).map((member) => member.slot));
  const lacking = all.filter(
    (member) => siblings.has(member.slot) && !files.some(({ language }) => language === member.language),
  );
  const byHome = new Map(lacking.map((member) => [member.home, member]));
  return [...byHome.values()].map((member) => ({ ...member, slot, name: member.home + name.slice(home.length) }));
}

/** A regional file need hold only what differs from its language's, or from the source in that language. */
function withoutInherited(catalogue: Catalogue, all: Catalogue[]): Catalogue {
  const language = primary(catalogue.target_lang ?? "");
  const hasParent = all.some((other) => other !== catalogue && other.target_lang === language);
  const inherits = language === primary(catalogue.source_lang ?? "") || (hasParent && language !== "zh");
  return inherits ? { ...catalogue, units: catalogue.units.filter(({ target }) => target) } : catalogue;
}
