// Retrieved passages, typed as text or as a JSON list.
import type { Input, Place } from "./job.js";
import { formatJson, isObject, readJson } from "./json.js";

/** An id that opens a line. `[text](url)` is a link. */
const MARKER = /^[ \t]*\[([^\]\s]+)\](?!\():?/gm;
const PARAGRAPH = /\S.*(?:\n.*\S.*)*/g;
const JSON_LIST = /^\s*(```(json)?\s*)?\[\s*[{"\]]/;

interface Passage {
  id: string;
  text: string;
  start: number;
}

export const PASSAGES: Input<"passages"> = {
  name: "passages",
  label: "Passages",
  placeholder: "[1] One a line, or a JSON list",
  unless: ["messages"],
  codec: { read, write },
};

/** A passage runs from its id to the next. Where there are no ids, each paragraph is one. */
function split(text: string): Passage[] {
  const markers = [...text.matchAll(MARKER)];
  const marked = markers.map(({ 0: marker, 1: id = "", index }, place) => {
    const body = text.slice(index + marker.length, markers[place + 1]?.index);
    return { id, text: body.trim(), start: index + marker.length + body.length - body.trimStart().length };
  });
  const taken = new Set(marked.map(({ id }) => id));
  let number = 0;
  const unmarked = [...text.slice(0, markers[0]?.index).matchAll(PARAGRAPH)].map(({ 0: words, index }) => {
    do number++;
    while (taken.has(String(number)));
    return { id: String(number), text: words, start: index };
  });
  return [...unmarked, ...marked];
}

export function isJsonList(text: string): boolean {
  return JSON_LIST.test(text);
}

function read(text: string): unknown {
  return isJsonList(text) ? readJson(PASSAGES, text) : split(text).map(({ id, text }) => ({ id, text }));
}

/** As text if that reads back the same, and otherwise as JSON, so that a date or a title is not lost. */
function write(value: unknown): string {
  if (!Array.isArray(value)) return formatJson(value);
  const passages = value.map((passage, index) => {
    const { id = index + 1, ...fields }: Record<string, unknown> = isObject(passage) ? passage : { text: passage };
    return { id: String(id), text: undefined as unknown, ...fields };
  });
  const text = passages.map(({ id, text }) => `[${id}] ${text}`).join("\n\n");
  const reread = split(text).map(({ id, text }) => ({ id, text }));
  return JSON.stringify(reread) === JSON.stringify(passages) ? text : formatJson(value);
}

/** Where the text of each passage stands, by its JSON Pointer in the list. */
export function passagePlaces(typed: string): Map<string, Place> {
  return new Map(
    split(typed).map(({ text, start }, at) => [
      `/${at}/text`,
      { input: PASSAGES.name, start, end: start + text.length },
    ]),
  );
}
