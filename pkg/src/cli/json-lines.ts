// JSON Lines as people and language models write it.
import { VeracadeError } from "../error.js";
import { FENCE, Thinking } from "../reply.js";
import { decodeText, readLines } from "./input.js";
import { parseJson } from "./parse.js";

/** A blank line, a comment or a Markdown fence. */
const NOT_A_VALUE = new RegExp(String.raw`^\s*($|#|//|${FENCE}\w*\s*$)`);

/** Each line that holds a value, as it arrives. A bad line throws only from its `read`, so the rest can go on. */
export async function* readJsonLines(path: string): AsyncGenerator<{ number: number; read(): unknown }> {
  const thinking = new Thinking();
  for await (const { number, bytes } of readLines(path)) {
    const line = new TextDecoder().decode(bytes);
    const rest = thinking.strip(line);
    if (NOT_A_VALUE.test(rest)) continue;
    yield { number, read: () => parseLine(rest === line ? decodeText(bytes, `line ${number}`) : rest) };
  }
  thinking.finish();
}

function parseLine(line: string): unknown {
  if (/^\s*[[\]]\s*$/.test(line) || line.trimEnd().endsWith(",")) {
    throw new VeracadeError(
      "invalid_input",
      "this is part of a longer JSON value; a batch has one whole request a line",
    );
  }
  return parseJson(line);
}
