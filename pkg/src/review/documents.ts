// A request's texts and data as documents, and the places in them that a result points at.
import type { Evidence } from "../generated/types.js";
import { isRecord } from "../json.js";
import type { Document, Quote, Span } from "./review.js";

/** Where passages and messages keep their text. */
const TEXT_KEYS = ["text", "pageContent", "page_content", "content"];

/** Text as it is, and anything else as indented JSON. */
export function documentOf(title: string, content: unknown): Document {
  if (typeof content === "string") return { title, text: content };
  const values: Document["values"] = new Map();
  let text = "";
  const write = (value: unknown, pointer: string, indent: string) => {
    const start = text.length;
    const isList = Array.isArray(value);
    const entries = isList || isRecord(value) ? Object.entries(value) : [];
    entries.forEach(([key, inner], index) => {
      text += `${index > 0 ? "," : isList ? "[" : "{"}\n${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}`;
      write(inner, `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`, `${indent}  `);
    });
    text += entries.length > 0 ? `\n${indent}${isList ? "]" : "}"}` : JSON.stringify(value ?? null);
    values.set(pointer, { start, end: text.length });
  };
  write(content, "", "");
  return { title, text, values };
}

function textOf(passage: unknown): unknown {
  return isRecord(passage) ? (TEXT_KEYS.map((key) => passage[key]).find(Boolean) ?? passage) : passage;
}

/** The span of an answer, a claim or a translation that a result gives by offsets. */
export function spanAt(document: Document, { start, end }: { start?: number | null; end?: number | null }): Span[] {
  return typeof start === "number" && typeof end === "number" ? [{ document, start, end }] : [];
}

/** The value that a JSON Pointer names. */
export function spanOfValue(document: Document, pointer: string | null | undefined): Span | undefined {
  const found = pointer ? document.values?.get(pointer) : undefined;
  return found && { document, ...found };
}

/** Evidence as a quote from one document. It is placed only where its words are, so a mark never misleads. */
export function quoteIn(document: Document | undefined, evidence: Evidence): Quote {
  const { start, end, text, source_id, page, path } = evidence;
  const from = [source_id, page && `page ${page}`, path].filter(Boolean).join(", ") || undefined;
  if (!document || !text) return { text, from };
  if (document.text.slice(start, end) === text) return { text, from, span: { document, start, end } };
  const at = document.text.indexOf(text);
  const isOnly = at >= 0 && at === document.text.lastIndexOf(text);
  const only = isOnly ? { document, start: at, end: at + text.length } : undefined;
  return { text, from, span: spanOfValue(document, path) ?? only };
}

/** What a request gives as evidence: one text or JSON value, or passages, and perhaps a conversation. */
export class Sources {
  readonly #passages: Document[];
  readonly #messages: Map<string, Document>;
  /** Where each OCR line starts in the joined text, since evidence counts within its line. */
  readonly #lineStarts = [0];

  private constructor(passages: Document[], messages = new Map<string, Document>()) {
    this.#passages = passages;
    this.#messages = messages;
  }

  /** A `source`. A list is passages if the evidence says so, and else pages or lines of one text, or JSON. */
  static ofSource(source: unknown, items: { evidence: Evidence[] }[]): Sources {
    if (!Array.isArray(source)) return new Sources([documentOf("Source", source)]);
    const isNumbered = ({ passage_index }: Evidence) => typeof passage_index === "number";
    if (items.some(({ evidence }) => evidence.some(isNumbered))) return Sources.ofPassages(source, []);
    const texts = source.map(textOf);
    const isText = texts.every((text) => typeof text === "string");
    if (!isText) return new Sources([documentOf("Source", source)]);
    const sources = new Sources([documentOf("Source", texts.join("\n"))]);
    for (const text of texts) sources.#lineStarts.push((sources.#lineStarts.at(-1) ?? 0) + text.length + 1);
    return sources;
  }

  static ofPassages(passages: unknown[], messages: unknown[]): Sources {
    const field = (value: unknown, key: string) => (isRecord(value) ? value[key] : undefined);
    return new Sources(
      passages.map((passage, at) => documentOf(`Passage ${field(passage, "id") ?? at + 1}`, textOf(passage))),
      new Map(
        messages.map((message, at) => {
          const id = `messages[${at}]`;
          return [id, documentOf([id, field(message, "role")].filter(Boolean).join(": "), textOf(message))];
        }),
      ),
    );
  }

  get documents(): Document[] {
    return [...this.#passages, ...this.#messages.values()];
  }

  quote(evidence: Evidence): Quote {
    const { passage_index, source_id, line, start, end } = evidence;
    const shift = this.#lineStarts[line ?? 0] ?? 0;
    const message = typeof passage_index === "number" ? undefined : this.#messages.get(source_id ?? "");
    const lone = this.#passages.length === 1 ? 0 : -1;
    return quoteIn(message ?? this.#passages[passage_index ?? lone], {
      ...evidence,
      start: start + shift,
      end: end + shift,
    });
  }
}
