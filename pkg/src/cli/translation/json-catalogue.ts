// A catalogue in JSON or YAML: flat, nested, i18next, ARB, FormatJS or a browser extension's.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { VeracadeError } from "../../error.js";
import type { MessageSyntax } from "../../generated/types.js";
import { isRecord } from "../../json.js";
import { dataIn } from "../../reply.js";
import { naming, readData, readText } from "../input.js";
import { parseData } from "../parse.js";
import { asTag, languageOfPath } from "./language.js";
import { linesOfKeys } from "./lines.js";
import type { Entry } from "./plurals.js";
import type { Strings } from "./strings.js";

/** The fields beside a message that describe it to translators. */
const NOTES = ["description", "placeholders", "context", "meaning", "id"];
const MAX_DEPTH = 127;
const ICU_CHOICE = /\{\s*\w+\s*,\s*(plural|select|selectordinal)\s*,/;

/** Reads every string, under its path joined with dots. */
export async function readJsonStrings(path: string): Promise<Strings> {
  const text = await readText(path);
  const data = await naming(path, () => parseData(text, path));
  if (typeof data !== "object" || data === null)
    throw new VeracadeError("invalid_input", `${path}: expected strings under keys`);
  // Rails puts everything under the name of the locale.
  const [[firstKey = "", inner] = [], ...others] = Object.entries(data);
  const wrapper = others.length === 0 && isRecord(inner) ? asTag(firstKey) : undefined;
  const declared = isRecord(data) && typeof data["@@locale"] === "string" ? data["@@locale"] : undefined;
  const lines = await linesOfKeys(dataIn(text));
  const byKey = new Map<string, Entry>();
  const collect = (value: unknown, keys: string[]): void => {
    if (keys.length > MAX_DEPTH)
      throw new VeracadeError("limit_exceeded", `${path}: it is nested more than ${MAX_DEPTH} levels deep`);
    const message = messageOf(value, keys.length);
    if (message !== undefined) {
      const key = keys.join(".");
      const line = [".message", ".defaultMessage", ""]
        .map((field) => lines.get(`${wrapper ? `${firstKey}.` : ""}${key}${field}`))
        .find(Boolean);
      byKey.set(key, { text: message, line });
    } else if (typeof value === "object" && value !== null) {
      for (const [key, child] of Object.entries(value)) {
        if (!key.startsWith("@") && key !== "$schema") collect(child, [...keys, key]);
      }
    }
  };
  collect(wrapper ? inner : data, []);
  const isIcu = text.includes('"defaultMessage"') || [...byKey.values()].some((entry) => ICU_CHOICE.test(entry.text));
  const syntax = /\.arb$/i.test(path) ? await flutterSyntax(dirname(resolve(path))) : isIcu ? "icu" : undefined;
  return { path, language: declared ?? wrapper ?? languageOfPath(path), byKey, syntax };
}

/** Flutter gives apostrophes their ICU meaning only if the project's l10n.yaml asks for it. */
async function flutterSyntax(folder: string): Promise<MessageSyntax> {
  const settings = join(folder, "l10n.yaml");
  if (!existsSync(settings)) return dirname(folder) === folder ? "icu_unescaped" : flutterSyntax(dirname(folder));
  const data = await readData(settings);
  return isRecord(data) && data["use-escaping"] === true ? "icu" : "icu_unescaped";
}

function messageOf(value: unknown, depth: number): string | undefined {
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (!isRecord(value) || depth !== 1) return undefined;
  const [field = "", ...others] = Object.keys(value).filter((key) => !NOTES.includes(key));
  const text = value[field];
  return others.length === 0 && ["message", "defaultMessage"].includes(field) && typeof text === "string"
    ? text
    : undefined;
}
