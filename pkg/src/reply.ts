// Finds the data in what a language model wrote. src/text/reply.rs reads a judge's reply by the same rule.
import { VeracadeError } from "./error.js";

const THINKING_END = /<\/(?:think|thinking|reasoning)>/g;
const THINKING_START = /<(?:think|thinking|reasoning)>/;
/** Some servers leave out the opening tag. An indented line is within YAML's text. */
const LONE_THINKING_END = /^<\/(?:think|thinking|reasoning)>/m;
/** The marks that open or close a code block, as a pattern. */
export const FENCE = "(?:```|~~~)";
const FENCE_LINE = new RegExp(`^${FENCE}.*$`, "gm");
/** A block that shares its lines with other text. Marks with a quote after them on their line are inside a string. */
const INLINE_BLOCK = new RegExp(String.raw`(${FENCE}(?:json)?\s)([^]*?)${FENCE}(?![^\n]*")`, "i");

/** Skips the model's thinking, for those who read a reply line by line. */
export class Thinking {
  #isOpen = false;

  /** What is left of the next line outside a think block. */
  strip(line: string): string {
    if (!this.#isOpen && !line.trimStart().startsWith("<")) return line;
    const end = endOfThinking(line);
    this.#isOpen = end === 0 && (this.#isOpen || THINKING_START.test(line));
    return this.#isOpen ? "" : line.slice(end);
  }

  /** Refuses a reply that ended within its thinking. */
  finish(): void {
    if (this.#isOpen) throw endless();
  }
}

/**
 * The JSON of a reply: all of it, or else what follows the model's thinking, bare or in its one code block. A draft
 * among the thoughts is never taken. Lines are kept in their places, for the messages of a parser.
 */
export function jsonIn(reply: string): string {
  if (isJson(reply)) return reply;
  const answer = withoutThinking(reply);
  if (isJson(answer)) return answer;
  const block = codeBlockIn(answer);
  if (block !== undefined || /^\s*[[{]/.test(answer)) return block ?? answer;
  const inline = INLINE_BLOCK.exec(answer);
  return inline ? blank(answer.slice(0, inline.index) + inline[1]) + inline[2] : answer;
}

/** The same for a file that may be YAML, in whose strings a tag or a fence is only text. */
export function dataIn(file: string): string {
  const answer = withoutThinking(file);
  return codeBlockIn(answer) ?? answer;
}

/** Thinking opens a reply, or its closing tag opens a line. Elsewhere a tag is within the data. */
function withoutThinking(reply: string): string {
  if (!/^\s*</.test(reply) && !LONE_THINKING_END.test(reply)) return reply;
  const end = endOfThinking(reply);
  const answer = reply.slice(end);
  if (THINKING_START.test(answer) && !isJson(answer)) throw endless();
  return blank(reply.slice(0, end)) + answer;
}

function endOfThinking(text: string): number {
  const last = [...text.matchAll(THINKING_END)].at(-1);
  return last ? last.index + last[0].length : 0;
}

function codeBlockIn(text: string): string | undefined {
  const [opening, ...others] = text.matchAll(FENCE_LINE);
  const [closing, third] = others.filter(([line]) => line[0] === opening?.[0][0]);
  if (!opening || !closing) return undefined;
  if (third) throw new VeracadeError("invalid_input", "there are several code blocks; keep the one to be read");
  return blank(text.slice(0, opening.index)) + text.slice(opening.index + opening[0].length, closing.index);
}

function endless(): VeracadeError {
  return new VeracadeError("invalid_input", "the model's thinking has no end, so there is no answer");
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
