// gettext's PO files.
import { po } from "gettext-parser";
import { decode } from "../../decode.js";
import { messageOf, VeracadeError } from "../../error.js";
import type { MessageSyntax } from "../../generated/types.js";
import type { Catalogue, Unit } from "./catalogue.js";
import { QUOTED, unescaped } from "./escapes.js";
import { languageOfPath } from "./language.js";
import { lineFinder } from "./lines.js";
import { pluralRule } from "./plural-forms.js";
import { COUNTS, categoriesOf, sourcesOfForm } from "./plurals.js";

const FIELD = new RegExp(String.raw`^[ \t]*(msgctxt|msgid|msgstr(\[\d+\])?)((?:\s*${QUOTED})+)`, "gm");

/** Reads every message that is not obsolete. Each plural form is a string of its own, such as `file[1]`. */
export function readPo(path: string, bytes: Uint8Array, targetLang: string | undefined): Catalogue {
  const charset = /charset=([\w-]+)/i.exec(Buffer.from(bytes).toString("latin1"))?.[1];
  const decoded = decode(bytes, !charset || /^(utf|charset)/i.test(charset) ? "windows-1252" : charset);
  const text = decoded.text.replace(/\r\n?/g, "\n");
  const { headers = {}, translations } = parse(text);
  const language = targetLang ?? (headers.Language || languageOfPath(path));
  const lines = linesOfMessages(text);
  const messages = Object.values(translations).flatMap((context) => Object.values(context));
  const hasPlurals = messages.some((message) => message.msgid_plural);
  const { declared, uses } = formsOf(hasPlurals ? (headers["Plural-Forms"] ?? "") : "", language);
  const units = messages.flatMap(({ msgctxt, msgid, msgid_plural: plural, msgstr, comments }): Unit[] => {
    const name = msgctxt ? `${msgctxt}|${msgid}` : msgid;
    const unit = (key: string, sources: string[], target = "") => {
      const line = lines.get(key) ?? lines.get(`${name}[0]`);
      return { key, sources, target, line, syntax: syntaxOf(comments?.flag ?? "") };
    };
    if (!plural) return [unit(name, [msgid], msgstr[0])];
    return Array.from({ length: Math.max(declared, msgstr.length) }, (_, form) =>
      unit(`${name}[${form}]`, sourcesOfForm(msgid, plural, uses[form] ?? COUNTS.length), msgstr[form]),
    );
  });
  return { file: path, source_lang: headers["X-Source-Language"] || undefined, target_lang: language, units };
}

/** How many forms the header declares, and for how many counts each is used: by the header, or else by CLDR. */
function formsOf(header: string, language: string | undefined): { declared: number; uses: number[] } {
  const declared = Number(/nplurals\s*=\s*(\d)/.exec(header)?.[1] ?? 0);
  const expression = /\bplural\s*=([^;]+)/.exec(header)?.[1];
  // A template has words in place of both.
  if (!declared || !expression) return { declared, uses: [...(categoriesOf(language, "cardinal")?.values() ?? [1])] };
  const forms = COUNTS.map(pluralRule(expression));
  return { declared, uses: Array.from({ length: declared }, (_, form) => forms.filter((f) => f === form).length) };
}

function syntaxOf(flags: string): MessageSyntax | undefined {
  const [, negated, format] = /(no-)?\b(c|objc|python|php|perl|awk|javascript)-format/.exec(flags) ?? [];
  if (!format) return undefined;
  return negated ? "no_printf" : /brace-format/.test(flags) ? undefined : "printf";
}

/** The line of each translation, by its unit's key. The parser keeps none. */
function linesOfMessages(text: string): Map<string, number> {
  const [lines, lineAt] = [new Map<string, number>(), lineFinder(text)];
  let [context, key] = ["", ""];
  for (const { 1: field, 2: form = "", 3: quoted = "", index } of text.matchAll(FIELD)) {
    const value = () => quoted.match(new RegExp(QUOTED, "g"))?.map((part) => unescaped(part.slice(1, -1)));
    if (field === "msgctxt") context = `${value()?.join("")}|`;
    else if (field === "msgid") [key, context] = [context + value()?.join(""), ""];
    else lines.set(key + form, lineAt(index));
  }
  return lines;
}

function parse(text: string): ReturnType<typeof po.parse> {
  try {
    return po.parse(text);
  } catch (error) {
    throw new VeracadeError("invalid_input", `not a valid PO file: ${messageOf(error)}`);
  }
}
