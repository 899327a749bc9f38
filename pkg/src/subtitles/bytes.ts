// Subtitle files as bytes: Unicode, or the code page that Windows used for their language.
import { decode } from "../decode.js";
import { messageOf, VeracadeError } from "../error.js";
import type { SubtitlesRequest } from "../generated/types.js";
import { isRecord } from "../json.js";

type FileField = "subtitles" | "source_subtitles" | "transcript";
type FileContent = string | Uint8Array | ArrayBuffer;

/** A subtitles request whose files may be bytes. */
export interface SubtitlesInput extends Omit<SubtitlesRequest, FileField> {
  /** The SRT or WebVTT file. Bytes that are not Unicode are read in the code page of `lang`. */
  subtitles: FileContent;
  /** The subtitles that these were translated from. */
  source_subtitles?: FileContent | null;
  /** What is said, as plain text. */
  transcript?: FileContent | null;
}

const WESTERN = "windows-1252";
/** The earlier of two matching tags wins. */
const CODE_PAGES: Record<string, string[]> = {
  big5: ["zh-tw", "zh-hk", "zh-mo", "zh-hant", "yue"],
  gb18030: ["zh"],
  shift_jis: ["ja"],
  "euc-kr": ["ko"],
  "windows-874": ["th"],
  "windows-1250": ["pl", "cs", "sk", "sl", "hr", "bs", "hu", "ro", "sq", "sr-latn"],
  "windows-1251": ["ru", "uk", "be", "bg", "mk", "sr"],
  "windows-1253": ["el"],
  "windows-1254": ["tr", "az"],
  "windows-1255": ["he"],
  "windows-1256": ["ar", "fa", "ur"],
  "windows-1257": ["et", "lv", "lt"],
  "windows-1258": ["vi"],
};
/** Western text has no word of this many accented letters in a row; other alphabets read as Western have many. */
const MISREAD_WORD = /[\u0080-\u00ff]{5}/;

/** The code page that Windows used for a language. */
export function codePageOf(language: unknown): string {
  const tag = typeof language === "string" ? language.toLowerCase().replaceAll("_", "-") : "";
  const speaks = (code: string) => tag === code || tag.startsWith(`${code}-`);
  return Object.entries(CODE_PAGES).find(([, codes]) => codes.some(speaks))?.[0] ?? WESTERN;
}

/** Reads text in Unicode or, failing that, in the code page of a language. `flag` names the way to give the language. */
export function decodeFor(bytes: Uint8Array, language: unknown, flag: string): string {
  const { text, encoding } = decode(bytes, codePageOf(language));
  if (encoding === WESTERN && MISREAD_WORD.test(text)) {
    throw new VeracadeError("invalid_input", `the file is not Unicode or Windows-1252; give its language in ${flag}`);
  }
  return text;
}

/** The request with its files as text. */
export function decodeSubtitles(request: SubtitlesInput): SubtitlesRequest {
  if (!isRecord(request as unknown)) return request as SubtitlesRequest;
  const read = (field: FileField, language: "lang" | "source_lang") => {
    const content = request[field];
    if (!(content instanceof ArrayBuffer || ArrayBuffer.isView(content))) return content;
    try {
      const bytes = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
      const text = decodeFor(bytes, request[language] ?? request.lang, language);
      // A browser refuses a second byte order mark, so the parser has to see both.
      return text.startsWith("\ufeff") ? `\ufeff${text}` : text;
    } catch (cause) {
      throw new VeracadeError("invalid_input", `${field}: ${messageOf(cause)}`, { cause });
    }
  };
  return {
    ...request,
    subtitles: read("subtitles", "lang"),
    source_subtitles: read("source_subtitles", "source_lang"),
    transcript: read("transcript", "source_lang"),
  } as SubtitlesRequest;
}
