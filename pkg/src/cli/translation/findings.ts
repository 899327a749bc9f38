// Failures with their place in a file, which a baseline can accept and SARIF can show.
import { createHash } from "node:crypto";
import type { TranslationReport } from "../../generated/types.js";
import { lineFinder } from "./lines.js";

const FINGERPRINT_DIGITS = 16;

/** Where a string is. */
export interface Place {
  file: string;
  /** From 1. */
  line: number;
  language?: string | undefined;
  /** Empty in a file without keys. */
  key: string;
}

/** One thing that is wrong. */
export interface Finding extends Place {
  /** A failure's code, `MISSING_KEY` or `INVALID_STRING`. */
  code: string;
  message: string;
  /** Changes with the texts, and not with their line or the message's wording. */
  fingerprint: string;
}

/** Whether it fails the check. */
export function isHard({ code }: { code: string }): boolean {
  return !code.startsWith("SOFT_");
}

/** A short hash of some values. */
export function fingerprint(...parts: unknown[]): string {
  const text = JSON.stringify(parts).replaceAll("\\r\\n", "\\n");
  return createHash("sha256").update(text).digest("hex").slice(0, FINGERPRINT_DIGITS);
}

/** A report's failures. `document` is the translation, if that is the whole file. */
export function findingsOf(report: TranslationReport, place: Place, texts: unknown[], document?: string): Finding[] {
  const lineAt = document === undefined ? undefined : lineFinder(document);
  return report.failures.map(({ code, message }, index) => {
    const { line, source, target } = report.notes.details[index] ?? {};
    return {
      ...place,
      line: line ?? (target && lineAt?.(target.start)) ?? place.line,
      code,
      message,
      fingerprint: fingerprint(code, ...texts, source?.text, target?.text),
    };
  });
}
