// TermBase eXchange, in its 2008 and 2019 forms.
import type { XmlElement } from "@rgrove/parse-xml";
import type { Designations, Multilingual } from "./termbase.js";
import { findAll, readXml } from "./xml.js";

const STATUS = /status|normativeAuthorization/i;
const BARRED = /deprecated|superseded|notRecommended|obsolete|forbidden/i;

/** Reads every concept. A deprecated or superseded term is forbidden. */
export function readTbx(bytes: Uint8Array): Multilingual {
  const root = readXml(bytes).root;
  const concepts = findAll(root, "termEntry", "conceptEntry").map(
    (entry) =>
      new Map(findAll(entry, "langSet", "langSec").map((section) => [languageOf(section), designations(section)])),
  );
  const languages = [...new Set(concepts.flatMap((concept) => [...concept.keys()]))];
  const isMain = (language: string) => Number(language === languageOf(root));
  return { languages: languages.sort((a, b) => isMain(b) - isMain(a)), concepts };
}

function languageOf({ attributes }: XmlElement): string {
  return (attributes["xml:lang"] ?? attributes.lang ?? "").toLowerCase().replaceAll("_", "-");
}

function designations(section: XmlElement): Designations {
  const found: Designations = { approved: [], forbidden: [] };
  for (const group of findAll(section, "tig", "ntig", "termSec")) {
    const notes = findAll(group, "termNote", "administrativeStatus");
    const isBarred = notes.some((note) => STATUS.test(note.attributes.type ?? note.name) && BARRED.test(note.text));
    const term = findAll(group, "term")[0]?.text.trim();
    if (term) (isBarred ? found.forbidden : found.approved).push(term);
  }
  return found;
}
