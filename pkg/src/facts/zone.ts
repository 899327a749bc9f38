// Puts a record's times on the clock of a named zone. The host has the zone database, which is too large for wasm.
import { type ErrorCode, VeracadeError } from "../error.js";

const MINUTE_MS = 60_000;
const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)$/;
const OFFSET = /^(?:UTC|GMT)?([+-])(\d\d):(\d\d)$/;
const TIME_KEY = /time|date|start|kickoff|tipoff/i;
/** Seconds since the epoch from 1973 to 2286. A count a thousand times as large is of milliseconds. */
const [FIRST_EPOCH_SECOND, LAST_EPOCH_SECOND] = [1e8, 1e10];

/** Minutes east of UTC at an instant. */
export type Zone = (milliseconds: number) => number;

/** Reads an IANA name or a fixed offset such as `-05:00`. One that is neither is refused with `code`. */
export function readZone(name: unknown, code: ErrorCode): Zone {
  const fixed = minutesOf(String(name));
  if (fixed !== undefined) return () => fixed;
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone: String(name), timeZoneName: "longOffset" });
    return (instant) => minutesOf(format.formatToParts(instant).at(-1)?.value ?? "") ?? 0;
  } catch {
    throw new VeracadeError(code, `time_zone: ${JSON.stringify(name)} is not a zone such as America/New_York`);
  }
}

/** The record in `json`, with each instant in it rewritten with the zone's offset. */
export function localise(json: string, zone: Zone): unknown {
  return JSON.parse(json, (key, value) => {
    const instant = instantOf(key, value);
    if (Number.isNaN(instant)) return value;
    const minutes = zone(instant);
    const clock = (milliseconds: number) => new Date(milliseconds).toISOString();
    const offset = `${minutes < 0 ? "-" : "+"}${clock(Math.abs(minutes) * MINUTE_MS).slice(11, 16)}`;
    return clock(instant + minutes * MINUTE_MS).replace(/\.\d+Z$/, offset);
  });
}

function minutesOf(offset: string): number | undefined {
  const [, sign, hours, minutes] = OFFSET.exec(offset) ?? [];
  return sign && Number(hours) < 24 ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) : undefined;
}

/** Milliseconds since the epoch, or NaN for what is not an instant. */
function instantOf(key: string, value: unknown): number {
  if (typeof value === "string" && INSTANT.test(value)) {
    return Date.parse(value.replace(" ", "T").replace(/[+-]\d\d$/, "$&:00"));
  }
  if (typeof value !== "number" || !TIME_KEY.test(key)) return Number.NaN;
  const seconds = [value, value / 1000].find((count) => count >= FIRST_EPOCH_SECOND && count < LAST_EPOCH_SECOND);
  return (seconds ?? Number.NaN) * 1000;
}
