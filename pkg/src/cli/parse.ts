// JSON and YAML as people and language models write them.
import { messageOf, VeracadeError } from "../error.js";
import { isLongInteger, parseExactly, STRING } from "../exact-json.js";
import { dataIn } from "../reply.js";

const COMMENT = new RegExp(String.raw`${STRING}|//.*|/\*[^]*?(?:\*/|$)`, "g");
const TRAILING_COMMA = new RegExp(String.raw`${STRING}|,(?=\s*[\]}])`, "g");
/** How much of the text V8 quotes before an unexpected token. */
const QUOTED_BEFORE_TOKEN = 10;

/** Reads one JSON or YAML document; undefined if there is none. `path` is a hint of which it is. */
export async function parseData(text: string, path: string, { hasCodes = true } = {}): Promise<unknown> {
  const body = dataIn(text);
  if (body.trim() === "") return undefined;
  const isJson = !/\.ya?ml$/i.test(path) && (/\.jsonc?$/i.test(path) || /^\s*([{[]|\/[/*])/.test(body));
  return isJson ? parseJson(body) : parseYaml(body, hasCodes);
}

/** Reads JSON, allowing comments and trailing commas. An integer too long for a double keeps its digits as a string. */
export function parseJson(text: string): unknown {
  try {
    return parseExactly(text);
  } catch {
    const relaxed = text.replace(COMMENT, blankUnlessString).replace(TRAILING_COMMA, blankUnlessString);
    try {
      return parseExactly(relaxed);
    } catch (error) {
      throw new VeracadeError("invalid_input", `not valid JSON: ${describeFault(messageOf(error), relaxed)}`);
    }
  }
}

/** Spaces keep the positions in a later message true. */
function blankUnlessString(token: string): string {
  return token.startsWith('"') ? token : token.replace(/./g, " ");
}

/** Words the engine's message with a line and column, and without its quote of the file, which may hold a key. */
function describeFault(message: string, text: string): string {
  if (message.includes("after JSON")) return "something follows the first value; for one request a line, use --jsonl";
  const [, fault, position] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (fault) return `${fault} at ${placeIn(text, Number(position))}`;

  const [, token, cut, quote] = /^Unexpected token '(.)', (\.{3})?"(.*)"/s.exec(message) ?? [];
  if (!token || !quote) return message;
  const offset = text.indexOf(quote) + (cut ? QUOTED_BEFORE_TOKEN : quote.indexOf(token));
  const word = /^(NaN|Infinity|None|True|False|undefined)/.exec(text.slice(offset))?.[0];
  return `${word ? `JSON has no ${word}` : `Unexpected token '${token}'`} at ${placeIn(text, offset)}`;
}

function placeIn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const column = `column ${(lines.at(-1)?.length ?? 0) + 1}`;
  return lines.length > 1 ? `line ${lines.length}, ${column}` : column;
}

async function parseYaml(text: string, hasCodes: boolean): Promise<unknown> {
  const { isScalar, parseAllDocuments, visit } = await import("yaml");
  try {
    const documents = parseAllDocuments(text.replace(/\r(?!\n)/g, "\n"), { merge: true, logLevel: "error" });
    const [error] = documents.flatMap(({ errors }) => errors);
    if (error) throw error;
    // A last `---` begins an empty document.
    const [document, another] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
    if (another) throw new Error("it holds several documents; give one a file, or use --jsonl");
    if (!document) return undefined;
    visit(document, {
      Scalar(_, scalar) {
        // A postcode, a phone number, a long id or a code such as 12E3 is digits to be matched, not an amount.
        const digits = typeof scalar.value === "number" ? (scalar.source ?? "") : "";
        const isCode = hasCodes && /^\d+E\d+$/.test(digits);
        if (isCode || /^(0[\dxo]|\+\d{7})/.test(digits) || isLongInteger(digits)) scalar.value = digits;
      },
    });
    return document.toJS() ?? undefined;
  } catch (error) {
    // Later lines of the message quote the file, which may hold a key.
    const fault = messageOf(error).replace(/:?\n.*/s, "");
    const hint = /[:-]\u00a0|^ *\u00a0/m.test(text) ? "; it has a no-break space where YAML needs a plain one" : "";
    throw new VeracadeError("invalid_input", `not valid YAML: ${fault}${hint}`);
  }
}
