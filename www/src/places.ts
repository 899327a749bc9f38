// Where the parts of a request stand in the inputs that it was read from.
import type { Job, Place, Texts } from "./job.js";
import { formatJson, valuePlaces } from "./json.js";
import { isJsonList, PASSAGES, passagePlaces } from "./passages.js";
import { inputsOf, OTHER_FIELDS } from "./request.js";
import { type Correction, pointerStep, type Span } from "./review.js";

/** One UTF-16 unit of a JSON string. */
const UNIT = /\\u[\da-f]{4}|\\.|./gis;

export class Places {
  readonly #texts: Texts;
  /** By JSON Pointer into the request. */
  readonly #values = new Map<string, Place & { isJson: boolean }>();

  /** The fields that have inputs come last, as they override the other fields. */
  constructor(job: Job, texts: Texts) {
    this.#texts = texts;
    for (const input of inputsOf(job).reverse()) {
      const { name } = input;
      const text = texts[name] ?? "";
      if (!text.trim()) continue;
      const isJson = input === PASSAGES ? isJsonList(text) : Boolean(input.isJson);
      const whole = new Map([["", { input: name, start: 0, end: text.length }]]);
      const places = isJson ? valuePlaces(name, text) : input === PASSAGES ? passagePlaces(text) : whole;
      const prefix = input === OTHER_FIELDS ? "" : pointerStep(name);
      for (const [pointer, place] of places) this.#values.set(prefix + pointer, { ...place, isJson });
    }
  }

  of({ document, start, end, path = "" }: Span): Place | undefined {
    const value = this.#values.get(document.pointer + path);
    if (!value) return undefined;
    const within = (from: number, to: number) => ({ ...value, start: value.start + from, end: value.start + to });
    if (!value.isJson) return within(start, end);
    const written = this.#texts[value.input]?.slice(value.start, value.end) ?? "";
    if (!document.values && written.startsWith('"')) {
      const units = [...written.matchAll(UNIT)];
      return within(units[start + 1]?.index ?? 0, units[end + 1]?.index ?? written.length);
    }
    // The review laid this JSON out in its own way, so only the words tell the place.
    const words = document.text.slice(start, end);
    const at = written.indexOf(words);
    return at >= 0 && at === written.lastIndexOf(words) ? within(at, at + words.length) : value;
  }

  /** The inputs that a correction changes, with all else in them left as it was typed. */
  corrected({ values }: Correction): Texts {
    const edits = [...values].flatMap(([pointer, value]) => {
      const place = this.#values.get(pointer);
      return place ? { ...place, text: place.isJson ? formatJson(value) : String(value) } : [];
    });
    const texts: Texts = {};
    // From the end, so that the earlier places stay true.
    for (const { input, start, end, text } of edits.sort((a, b) => b.start - a.start)) {
      const before = texts[input] ?? this.#texts[input] ?? "";
      texts[input] = before.slice(0, start) + text + before.slice(end);
    }
    return texts;
  }
}
