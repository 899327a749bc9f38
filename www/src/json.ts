// JSON that is typed into an input, and where each of its values stands.
import { messageOf } from "./dom.js";
import type { Place } from "./job.js";

const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s{}[\],:]+/g;

/** Parses an input, naming it in the error. */
export function parseJson<Value>(label: string, text: string): Value {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${label} is not valid JSON: ${messageOf(error)}`);
  }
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

/** One step of a JSON Pointer. */
export function pointerStep(key: string | number): string {
  return `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** The place of every value in valid JSON text, by its JSON Pointer. */
export function valuePlaces(input: string, json: string): Map<string, Place> {
  const places = new Map<string, Place>();
  const open: { place: Place; pointer: string; key: string | number | undefined }[] = [];
  for (const { 0: token, index: start } of json.matchAll(TOKEN)) {
    const parent = open.at(-1);
    const end = start + token.length;
    if (token === ":") continue;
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
