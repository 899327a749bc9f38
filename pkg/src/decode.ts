// The one place that turns the bytes of a file into text. It runs in every runtime.
import { VeracadeError } from "./error.js";

/** Enough of a file's start to tell its encoding by. */
const SAMPLE_BYTES = 512;

/** What was read, and how. */
export interface Decoded {
  /** Without its byte order mark. Line ends are left as they are. */
  text: string;
  /** `utf-8`, `utf-16le`, `utf-16be`, or the fallback. */
  encoding: string;
}

/**
 * Reads UTF-8 or UTF-16, with or without a byte order mark. Other bytes are read as `fallback`, a WHATWG encoding
 * label, or refused if there is none.
 */
export function decode(bytes: Uint8Array, fallback?: string): Decoded {
  if (isUtf32(bytes)) throw new VeracadeError("invalid_input", "the file is UTF-32; save it as UTF-8");
  const utf16 = detectUtf16(bytes);
  for (const encoding of utf16 ? [utf16] : ["utf-8", ...(fallback ? [fallback] : [])]) {
    const text = tryDecode(bytes, encoding);
    if (text !== undefined) return { text, encoding };
  }
  throw new VeracadeError("invalid_input", `the file is not valid ${utf16 ? "UTF-16" : "UTF-8"}; save it as UTF-8`);
}

/** The byte order of UTF-16 text, from its mark or else from the zero bytes of its ASCII characters. */
export function detectUtf16(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = (parity: number) => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  // UTF-8 text may hold a stray zero, but not in a quarter of the places of one parity.
  if (Math.abs(even - odd) * 8 <= sample.length) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

function isUtf32(bytes: Uint8Array): boolean {
  return ["255,254,0,0", "0,0,254,255"].includes(bytes.subarray(0, 4).join());
}

function tryDecode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it is streaming, Node reads windows-1252 as Latin-1 and loses the euro sign and curly quotes.
    return encoding === "utf-8" ? decoder.decode(bytes) : decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}
