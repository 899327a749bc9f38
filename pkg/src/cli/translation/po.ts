// gettext's PO files.
import { po } from "gettext-parser";
import { decode } from "../../decode.js";
import { messageOf, VeracadeError } from "../../error.js";
import { type Catalogue, singularShowsCount, type Unit, withoutCount } from "./catalogue.js";

/** Arabic's six forms start with those for 0, 1 and 2; other languages' with that for 1. */
const ARABIC_FORMS = 6;

/** Reads every message that is not obsolete. Each plural form is a string of its own, such as `file[1]`. */
export function readPo(bytes: Uint8Array, targetLang: string | undefined): Catalogue {
  const charset = /charset=([\w-]+)/i.exec(Buffer.from(bytes).toString("latin1"))?.[1];
  const { text } = decode(bytes, !charset || /^(utf|charset)/i.test(charset) ? "windows-1252" : charset);
  const { headers = {}, translations } = parse(text.replace(/\r\n?/g, "\n"));
  const language = targetLang ?? (headers.Language || undefined);
  const declaredForms = Number(/nplurals\s*=\s*(\d)/.exec(headers["Plural-Forms"] ?? "")?.[1] ?? 0);
  const messages = Object.values(translations).flatMap((context) => Object.values(context));
  const units = messages.flatMap(({ msgctxt, msgid, msgid_plural: plural, msgstr }): Unit[] => {
    const key = msgctxt ? `${msgctxt}|${msgid}` : msgid;
    if (!plural) return [{ key, sources: [msgid], target: msgstr[0] ?? "" }];
    const forms = Math.max(declaredForms, msgstr.length);
    const singleNumbers = forms === 1 || singularShowsCount(language) ? 0 : forms === ARABIC_FORMS ? 3 : 1;
    return Array.from({ length: forms }, (_, form) => ({
      key: `${key}[${form}]`,
      sources: form < singleNumbers ? [msgid, plural, withoutCount(msgid)] : [plural],
      target: msgstr[form] ?? "",
    }));
  });
  return { source_lang: headers["X-Source-Language"] || undefined, target_lang: language, units };
}

function parse(text: string): ReturnType<typeof po.parse> {
  try {
    return po.parse(text);
  } catch (error) {
    throw new VeracadeError("invalid_input", `not a valid PO file: ${messageOf(error)}`);
  }
}
