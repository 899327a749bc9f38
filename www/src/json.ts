// JSON that is typed into an input, and where each of its values stands.
import { messageOf } from "./dom.js";
import { type Input, InputError, type Place } from "./job.js";
import { jsonIn, parseJson } from "./reading.js";
import { pointerStep } from "./review.js";

const TOKEN = /"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\/|[{}[\],:]|[^\s{}[\],:/]+/g;

/** Reads an input as the command line reads a file. An error names the input, and has the place of the fault. */
export function readJson({ name, label }: Input, text: string): unknown {
  try {
    return parseJson(jsonIn(text));
  } catch (error) {
    // What follows the semicolon is advice on the command line's flags.
    const message = messageOf(error).replace(/; for one request.*/, "");
    const start = Math.max(0, Math.min(offsetNamedIn(message, text), text.trimEnd().length - 1));
    const place = { input: name, start, end: start + 1 };
    throw new InputError(`${label}${message.startsWith("not ") ? " is" : ":"} ${message}`, { place });
  }
}

/** A message that names no place is about the end of the text. */
function offsetNamedIn(message: string, text: string): number {
  const [, line = 1, column] = /(?:line (\d+),? )?column (\d+)/.exec(message) ?? [];
  if (!column) return text.length;
  const above = text.split("\n").slice(0, Number(line) - 1);
  return above.reduce((offset, { length }) => offset + length + 1, Number(column) - 1);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** JSON with a line for each member or item, but short lists and objects kept whole. */
export function formatJson(value: unknown, indent = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = Object.entries(value).map(
    ([key, member]) => (Array.isArray(value) ? "" : `${JSON.stringify(key)}: `) + formatJson(member, `${indent}  `),
  );
  const oneLine = members.join(", ");
  if (indent.length + oneLine.length <= 68) return open + oneLine + close;
  return `${open}\n${members.map((member) => `${indent}  ${member}`).join(",\n")}\n${indent}${close}`;
}

/** The place of every value in valid JSON text, by its JSON Pointer. */
export function valuePlaces(input: string, text: string): Map<string, Place> {
  const json = jsonIn(text).trim();
  const offset = text.lastIndexOf(json);
  const places = new Map<string, Place>();
  const open: { place: Place; pointer: string; key: string | number | undefined }[] = [];
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    const start = offset + index;
    const parent = open.at(-1);
    const end = start + token.length;
    if (token === ":" || token.startsWith("/")) continue;
    if (parent && token === ",") {
      parent.key = typeof parent.key === "number" ? parent.key + 1 : undefined;
    } else if (parent && (token === "}" || token === "]")) {
      parent.place.end = end;
      open.pop();
    } else if (parent && parent.key === undefined) {
      parent.key = JSON.parse(token) as string;
    } else {
      const place = { input, start, end };
      const pointer = parent ? parent.pointer + pointerStep(parent.key ?? "") : "";
      places.set(pointer, place);
      if (token === "{" || token === "[") open.push({ place, pointer, key: token === "[" ? 0 : undefined });
    }
  }
  return places;
}
