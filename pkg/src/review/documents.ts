// A request's texts and data as documents, and the places in them that a result points at.
import type { Evidence } from "../generated/types.js";
import { isRecord } from "../json.js";
import type { Document, Quote, Span } from "./review.js";

/** Where passages and messages keep their text. */
const TEXT_KEYS = ["text", "pageContent", "page_content", "content"];
/** An image or a file, which nobody can read in this form. */
const BASE64 = /^"(data:[\w/+.;=-]+,)?[A-Za-z\d+/]{1000}/;
const SHOWN_OF_BASE64 = 48;
/** As in `messages[2].content[0]`. */
const MESSAGE_ID = /^messages\[(\d+)\](.*)/;

/** One step of a JSON Pointer. */
export function pointerStep(key: string | number): string {
  return `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** Text as it is, and anything else as indented JSON. */
export function documentOf(title: string, pointer: string, content: unknown): Document {
  if (typeof content === "string") return { title, pointer, text: content };
  const values: Document["values"] = new Map();
  let text = "";
  const write = (value: unknown, path: string, indent: string) => {
    const start = text.length;
    const isList = Array.isArray(value);
    const entries = isList || isRecord(value) ? Object.entries(value) : [];
    entries.forEach(([key, inner], index) => {
      text += `${index > 0 ? "," : isList ? "[" : "{"}\n${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}`;
      write(inner, path + pointerStep(key), `${indent}  `);
    });
    text += entries.length > 0 ? `\n${indent}${isList ? "]" : "}"}` : leaf(value);
    values.set(path, { start, end: text.length });
  };
  write(content, "", "");
  return { title, pointer, text, values };
}

function leaf(value: unknown): string {
  const json = JSON.stringify(value ?? null);
  return BASE64.test(json) ? `${json.slice(0, SHOWN_OF_BASE64)}…"` : json;
}

function textKeyOf(holder: unknown): string | undefined {
  return isRecord(holder) ? TEXT_KEYS.find((key) => typeof holder[key] === "string" && holder[key]) : undefined;
}

function fieldOf(holder: unknown, key: string | undefined): unknown {
  return isRecord(holder) && key ? holder[key] : undefined;
}

/** A passage or a message: its text if it has one, and else all of it. */
function documentOfEntry(title: string, pointer: string, entry: unknown): Document {
  const key = textKeyOf(entry);
  return documentOf(title, key ? pointer + pointerStep(key) : pointer, fieldOf(entry, key) ?? entry);
}

/** The stretch of an answer or a text that a result gives by offsets. */
export function spanAt(
  document: Document | undefined,
  { start, end }: { start?: number | null; end?: number | null },
): Span | undefined {
  return document && typeof start === "number" && typeof end === "number" ? { document, start, end } : undefined;
}

/** The value that a JSON Pointer names. */
export function spanOfValue(document: Document, path: string | null | undefined): Span | undefined {
  const found = path ? document.values?.get(path) : undefined;
  return found && path ? { document, ...found, path } : undefined;
}

/**
 * Evidence as a quote from one document. It is placed only where its words are, so a mark never misleads.
 * `part` is the value of a JSON document that it comes from.
 */
export function quoteIn(document: Document | undefined, evidence: Evidence, part = ""): Quote {
  const { start, end, text, source_id, page, path } = evidence;
  const from = [source_id, page && `page ${page}`, path].filter(Boolean).join(", ") || undefined;
  if (!document || !text) return { text, from };
  if (document.values) return { text, from, span: spanInJson(document, evidence, part) };
  if (document.text.slice(start, end) === text) return { text, from, span: { document, start, end } };
  return { text, from, span: onlyPlace({ document, start: 0, end: document.text.length }, text) };
}

/** A message wraps its JSON, so the evidence's path may be only the end of the value's. */
function spanInJson(document: Document, { text, path }: Evidence, part: string): Span | undefined {
  const endingInPath = () => {
    const found = [...(document.values?.keys() ?? [])].filter((key) => key.startsWith(part) && key.endsWith(`${path}`));
    return found.length === 1 ? spanOfValue(document, found[0]) : undefined;
  };
  const value = path ? (spanOfValue(document, part + path) ?? endingInPath()) : undefined;
  const within = value ?? spanOfValue(document, part) ?? { document, start: 0, end: document.text.length, path: "" };
  // With no path, a whole result is quoted, in another layout.
  if (!path && /^[[{]/.test(text)) return within;
  return onlyPlace(within, JSON.stringify(text).slice(1, -1)) ?? onlyPlace(within, text) ?? value;
}

function onlyPlace(within: Span, words: string): Span | undefined {
  const text = within.document.text.slice(within.start, within.end);
  const at = text.indexOf(words);
  const start = within.start + at;
  return at >= 0 && at === text.lastIndexOf(words) ? { ...within, start, end: start + words.length } : undefined;
}

/** What a request gives as evidence: one text or JSON value, or passages, and perhaps a conversation. */
export class Sources {
  readonly #passages: Document[];
  readonly #messages: Document[];
  /** Where each page or OCR line starts in the joined text, since evidence counts within its own. */
  readonly #pieceStarts: number[] = [];

  private constructor(passages: Document[], messages: Document[] = []) {
    this.#passages = passages;
    this.#messages = messages;
  }

  /** A `source`. A list is passages if the evidence says so, and else pages or lines of one text, or JSON. */
  static ofSource(source: unknown, items: { evidence: Evidence[] }[]): Sources {
    const whole = (content: unknown) => new Sources([documentOf("Source", "/source", content)]);
    if (!Array.isArray(source)) return whole(source);
    const isNumbered = ({ passage_index }: Evidence) => typeof passage_index === "number";
    if (items.some(({ evidence }) => evidence.some(isNumbered))) return Sources.ofPassages("/source", source, []);
    const texts = source.map((piece) => fieldOf(piece, textKeyOf(piece) ?? "text") ?? piece);
    if (!texts.every((text) => typeof text === "string")) return whole(source);
    const sources = whole(texts.join("\n"));
    let start = 0;
    for (const { length } of texts) {
      sources.#pieceStarts.push(start);
      start += length + 1;
    }
    return sources;
  }

  /** `pointer` is that of the passages in the request. */
  static ofPassages(pointer: string, passages: unknown[], messages: unknown[]): Sources {
    return new Sources(
      passages.map((passage, at) =>
        documentOfEntry(`Passage ${fieldOf(passage, "id") ?? at + 1}`, `${pointer}/${at}`, passage),
      ),
      messages.map((message, at) => {
        const title = [`messages[${at}]`, fieldOf(message, "role")].filter(Boolean).join(": ");
        return documentOfEntry(title, `/messages/${at}`, message);
      }),
    );
  }

  get documents(): Document[] {
    return [...this.#passages, ...this.#messages];
  }

  quote(evidence: Evidence): Quote {
    const { passage_index, source_id, line, page, start, end } = evidence;
    const [, turn, steps = ""] = (typeof passage_index !== "number" && MESSAGE_ID.exec(source_id ?? "")) || [];
    if (turn) return quoteIn(this.#messages[Number(turn)], evidence, steps.replace(/[.[]/g, "/").replaceAll("]", ""));
    const shift = this.#pieceStarts[line ?? (page ?? 1) - 1] ?? 0;
    const lone = this.#passages.length === 1 ? 0 : -1;
    return quoteIn(this.#passages[passage_index ?? lone], { ...evidence, start: start + shift, end: end + shift });
  }
}
