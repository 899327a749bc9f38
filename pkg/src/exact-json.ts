// JSON read without rounding its long integers.

/** The pattern of a JSON string. The closing quote is optional, so that a string left open is scanned once. */
export const STRING = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"?`;
const NUMBER = new RegExp(String.raw`${STRING}|-?\d[\d.eE+-]*`, "g");
/** The fewest digits of an integer that a double may not hold. */
const LONG_DIGITS = /\d{16}/;

/** As `JSON.parse`, but an integer too long for a double keeps its digits as a string. */
export function parseExactly(text: string): unknown {
  const value = JSON.parse(text);
  if (!LONG_DIGITS.test(text)) return value;
  return JSON.parse(text.replace(NUMBER, (token) => (isLongInteger(token) ? `"${token}"` : token)));
}

export function isLongInteger(token: string): boolean {
  return /^[-+]?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
}
