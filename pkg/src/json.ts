// The JSON text that crosses into wasm, without the silent losses of JSON.stringify.
import { type ErrorCode, messageOf, VeracadeError } from "./error.js";

/** An escaped backslash, so that it is stepped over, or an escaped surrogate. JSON.stringify escapes only lone ones. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;
const PRIVATE_USE = /[\ue000-\uf8ff]/g;
const LAST_PRIVATE_USE = 0xf8ff;
const FIRST_PRIVATE_USE = 0xe000;

/** Whether a value is an object with named fields: not null and not an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Writes a request or options as JSON. What JSON cannot hold is refused with `code`. */
export function toJson(value: unknown, code: ErrorCode): string {
  const keepMeaning = (key: string, field: unknown): unknown => {
    if (typeof field === "number" && !Number.isFinite(field)) {
      throw new VeracadeError(code, `${key}: ${field} is not a finite number`);
    }
    if (typeof field === "bigint") return Number.isSafeInteger(Number(field)) ? Number(field) : String(field);
    if (field instanceof Map) return Object.fromEntries(field);
    return field instanceof Set ? [...field] : field;
  };
  try {
    return JSON.stringify(value, keepMeaning) ?? "null";
  } catch (cause) {
    if (cause instanceof VeracadeError) throw cause;
    if (cause instanceof RangeError) throw new VeracadeError("limit_exceeded", "the JSON is too long or too deep");
    throw new VeracadeError(code, `cannot be written as JSON: ${messageOf(cause)}`, { cause });
  }
}

/**
 * Rust's strings cannot hold lone surrogates. Each is swapped for a private-use character that the JSON does not
 * contain. Both are one UTF-16 unit, so offsets hold, and `restore` puts the originals back in the result.
 */
export function maskLoneSurrogates(json: string): { masked: string; restore(result: string): string } {
  if (!json.includes("\\ud")) return { masked: json, restore: (result) => result };

  const taken = new Set(json.match(PRIVATE_USE));
  const standIns = new Map<string, string>();
  let next = LAST_PRIVATE_USE;
  const masked = json.replace(LONE_SURROGATE, (escaped) => {
    if (escaped === "\\\\") return escaped;
    while (!standIns.has(escaped)) {
      if (next < FIRST_PRIVATE_USE) {
        throw new VeracadeError("invalid_input", "the text has too many different lone surrogates to be read as text");
      }
      const candidate = String.fromCharCode(next--);
      if (!taken.has(candidate)) standIns.set(escaped, candidate);
    }
    return standIns.get(escaped) ?? escaped;
  });
  const originals = new Map([...standIns].map(([escaped, standIn]) => [standIn, escaped]));
  return { masked, restore: (result) => result.replace(PRIVATE_USE, (found) => originals.get(found) ?? found) };
}
