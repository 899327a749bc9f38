// Generates, verifies and tries again; if nothing passes, stays silent.
import { messageOf, VeracadeError } from "../error.js";
import { checkOptions } from "../options.js";
import { FENCE, jsonIn } from "../reply.js";
import { issuesOf } from "./issues.js";

const DEFAULT_RETRIES = 2;
const OPTIONS = ["max_retries", "json", "allow_unchecked", "onAttempt", "signal"];
const LOOKS_LIKE_JSON = new RegExp(String.raw`^\s*(?:${FENCE}json|\{\s*")`, "i");
/** A refusal of a request field that the model wrote, and not of one that the caller supplied. */
const MODELS_FIELD =
  /^(?:missing field `)?(?:text|signal|claimed|answer|claims|entities|data|hypothesis_text|subtitles)\b/;

/** One try, for logging. */
export interface Attempt<Output = unknown, Result = unknown> {
  /** From 1. */
  attempt: number;
  /** What the generator gave, parsed if it could be. */
  output: Output | string | undefined;
  /** Absent if the output could not be read. */
  result?: Result;
  /** Empty if it passed. */
  issues: string[];
}

/** What to generate, and how to verify it. */
export interface GenerateOptions<Output, Result> {
  /** Calls the model. `issues` are those of the attempt before, and empty at first. */
  generate(
    issues: string[],
    context: { attempts: Attempt<Output, Result>[]; signal: AbortSignal | undefined },
  ): Output | string | Promise<Output | string>;
  /** Calls any of a verifier's methods on the output. */
  verify(output: Output, options: { signal: AbortSignal | undefined }): Result | Promise<Result>;
  /** Further attempts after the first; 2 by default. */
  max_retries?: number | undefined;
  /** The generator gives JSON text, perhaps after its thinking or in a code fence, and `verify` and the caller get it parsed. */
  json?: boolean | undefined;
  /** Accepts statements about the record's own teams or people that it cannot confirm, such as an injury. */
  allow_unchecked?: boolean | undefined;
  /** Called after each attempt, whether it passed or not. */
  onAttempt?: ((attempt: Attempt<Output, Result>) => void | Promise<void>) | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Gives the first output that passes, or null if none does. Output that cannot be read is a failed attempt;
 * any other error, such as a failed look-up, is thrown.
 */
export async function generateVerified<Output = string, Result = unknown>(
  options: GenerateOptions<Output, Result>,
): Promise<Output | null> {
  checkOptions("generateVerified", options, OPTIONS, ["generate", "verify"]);
  const { max_retries = DEFAULT_RETRIES, signal } = options;
  if (!Number.isInteger(max_retries) || max_retries < 0) {
    throw new VeracadeError("invalid_option", "generateVerified: `max_retries` must be a whole number, 0 or more");
  }
  const attempts: Attempt<Output, Result>[] = [];
  while (attempts.length <= max_retries) {
    if (signal?.aborted) throw new VeracadeError("aborted", "the request was aborted", { cause: signal.reason });
    const attempt = await tryOnce(options, [...attempts]);
    attempts.push(attempt);
    await options.onAttempt?.(attempt);
    if (attempt.issues.length === 0) return attempt.output as Output;
  }
  return null;
}

async function tryOnce<Output, Result>(
  { generate, verify, json, allow_unchecked = false, signal }: GenerateOptions<Output, Result>,
  attempts: Attempt<Output, Result>[],
): Promise<Attempt<Output, Result>> {
  const attempt = attempts.length + 1;
  let output: Output | string | undefined;
  try {
    output = await generate(attempts.at(-1)?.issues ?? [], { attempts, signal });
    if (output == null) return { attempt, output: undefined, issues: ["The output was empty."] };
    if (typeof output === "string" && (json || LOOKS_LIKE_JSON.test(output))) {
      const parsed = parseJson(output);
      if (json) output = parsed as Output;
    }
    const result = await verify(output as Output, { signal });
    return { attempt, output, result, issues: issuesOf(result, allow_unchecked) };
  } catch (error) {
    if (error instanceof SyntaxError)
      return { attempt, output, issues: [`The output is not valid JSON: ${error.message}`] };
    if (!isModelsFault(error)) throw error;
    return { attempt, output, issues: [`The output has the wrong shape: ${messageOf(error)}`] };
  }
}

function parseJson(text: string): unknown {
  let parsed: unknown;
  try {
    parsed = JSON.parse(jsonIn(text));
  } catch (error) {
    throw new SyntaxError(messageOf(error));
  }
  if (parsed === null) throw new SyntaxError("it is null");
  return parsed;
}

function isModelsFault(error: unknown): boolean {
  return error instanceof VeracadeError && error.code === "invalid_input" && MODELS_FIELD.test(error.message);
}
