// Backslash escapes, which gettext, Android and Apple all took from C.

const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** A string in double quotes, as a pattern. */
export const QUOTED = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"`;

/** The text that escaped text stands for. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:[uU]([\da-fA-F]{4})|([\s\S]))/g, (_, code?: string, character = "") =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (CONTROLS[character] ?? character),
  );
}
