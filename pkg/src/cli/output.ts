// Results on standard output; warnings and progress on standard error.
import { once } from "node:events";
import { createWriteStream, fstatSync } from "node:fs";
import type { ScalarTag } from "yaml";
import type { Progress } from "../call.js";
import { VeracadeError } from "../error.js";
import { escapeControls, unicodeEscape } from "./terminal.js";

const FORMATS = ["text", "json", "yaml"] as const;
export type Format = (typeof FORMATS)[number];

/** Work that ends sooner shows no progress. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";
/** What a terminal acts on, or a YAML reader refuses, though it may go unescaped. Both formats read `\uXXXX`. */
const UNSAFE_IN_STRINGS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;
/** Unquoted, YAML 1.1 takes these for tags of its own, and PyYAML refuses a tab. */
const SPECIAL_IN_YAML = /^(=|<<)$|\t/;

/** Standard output. On a file, Node's own stream overlooks a write that was cut short, as by a full disk. */
export const stdout: NodeJS.WritableStream = fstatSync(1).isFile()
  ? createWriteStream("", { fd: 1, autoClose: false })
  : process.stdout;

/** YAML 1.1 reads `1e-7` as a string, and `1.0e-7` as a number. */
const EXPONENT_WITH_POINT: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  test: /^-?\d\.0e[-+]\d+$/,
  identify: (value) => typeof value === "number" && /^-?\de/.test(String(value)),
  resolve: Number,
  stringify: ({ value }) => String(value).replace("e", ".0e"),
};

let nextDraw = QUIET_MS;
let progressShown = false;

/** The format that `--format` names: by default text on a terminal, else JSON. A command may have `others`. */
export function readFormat<Other extends string = never>(
  flag: string | undefined,
  others: readonly Other[] = [],
): Format | NoInfer<Other> {
  if (flag === undefined) return process.stdout.isTTY ? "text" : "json";
  const known = [...FORMATS, ...others];
  const format = known.find((name) => name === flag.toLowerCase());
  if (!format) throw new VeracadeError("invalid_option", `--format: expected ${known.join(", ")}`);
  return format;
}

/** A value as JSON or YAML. In a batch it is one line of JSON, or one YAML document. */
export async function serialise(value: unknown, format: "json" | "yaml", batch = false): Promise<string> {
  const text = format === "json" ? JSON.stringify(value, null, batch ? 0 : 2) : await toYaml(value, batch);
  return text.replace(UNSAFE_IN_STRINGS, unicodeEscape);
}

async function toYaml(value: unknown, batch: boolean): Promise<string> {
  const { Document, visit } = await import("yaml");
  // Quoted for YAML 1.1 as well, whose readers take `no` for false and `2024-01-05` for a date.
  const document = new Document(value, {
    compat: "yaml-1.1",
    aliasDuplicateObjects: false,
    customTags: (tags) => [EXPONENT_WITH_POINT, ...tags],
  });
  visit(document, {
    Scalar(_, scalar) {
      const text = typeof scalar.value === "string" ? scalar.value : "";
      if (text.search(UNSAFE_IN_STRINGS) >= 0 || SPECIAL_IN_YAML.test(text)) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, directives: batch, blockQuote: false }).trimEnd();
}

/** Writes a line to standard output, and waits while a slow reader catches up. */
export async function print(text: string): Promise<void> {
  clearProgress();
  if (!stdout.write(`${text}\n`)) await once(stdout, "drain");
}

/** Writes a line to standard error. */
export function warn(message: string): void {
  clearProgress();
  console.error(`veracade: ${escapeControls(message)}`);
}

/** Redraws one line on standard error, if that is a terminal. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || performance.now() < nextDraw) return;
  nextDraw = performance.now() + REDRAW_MS;
  progressShown = true;
  process.stderr.write(`${CLEAR_LINE}${text}`);
}

/** An `onProgress` listener. */
export function showCallProgress({ stage, tier, done, total }: Progress): void {
  const loaded = Math.floor((100 * done) / Math.max(total, 1));
  showProgress(stage === "load" ? `Loading the model: ${loaded}%` : `Tier ${tier}: ${done} of ${total}`);
}

function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}
