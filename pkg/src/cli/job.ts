// Turns a verifier's method into a command that reads requests and prints results.
import type { CallOptions } from "../call.js";
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import type { Review } from "../review/review.js";
import type { Verifier } from "../verifier.js";
import { runBatch } from "./batch.js";
import { type Command, type Context, EXIT, type ExitCode } from "./command.js";
import type { Flags } from "./flags.js";
import { nameOf, naming, readRequiredData, STDIN } from "./input.js";
import { VERIFIER_FLAGS } from "./options.js";
import { type Format, print, readFormat, serialise, showCallProgress } from "./output.js";
import { idOf, isReviewFormat, REVIEW_FORMATS, type ReviewFormat, reviewWriter } from "./review/writer.js";
import { Terminal } from "./terminal.js";

/** The flags of every job. */
export const JOB_FLAGS: Flags = {
  format: { value: "FORMAT", short: "f", help: "text, json or yaml (default: text on a terminal, else json)" },
  jsonl: { help: "One request a line, one result a line (default for .jsonl files)" },
  ...VERIFIER_FLAGS,
};

const REVIEW_FLAGS: Flags = {
  format: {
    value: "FORMAT",
    short: "f",
    help: "text, json, yaml, html or csv (default: text on a terminal, else json)",
  },
};

/** A finished check, ready to print. */
export interface Outcome {
  /** What `--format json` prints. */
  result: unknown;
  passed: boolean;
  /** What `--format text` prints. */
  render(terminal: Terminal): string;
  /** What `--format html` and `csv` show. */
  reviews(): Review[];
}

/** What is particular to one job. */
export interface Job<Request = unknown, Result = unknown> extends Pick<Command, "summary" | "details" | "examples"> {
  usage?: string;
  /** Besides those of every job. */
  flags?: Flags;
  verify(verifier: Verifier, request: Request, options: CallOptions): Promise<Result>;
  passed(result: Result): boolean;
  render(result: Result, terminal: Terminal): string;
  /** For `--format html` and `csv`. A job that checks nothing has neither. */
  review?(request: Request, result: Result): Review;
  /** Fields that the flags give to every request that lacks them. */
  defaults?(context: Context): Promise<Partial<Request>>;
  /** Checks files that are not requests, such as subtitles. Resolves with nothing to have them read as requests. */
  checkFiles?(context: Context, options: CallOptions): Promise<Outcome | undefined>;
}

/** Makes the command for a job. */
export function jobCommand<Request, Result>(typed: Job<Request, Result>): Command {
  // Requests come from files, and the verifier checks their shape.
  const job = typed as Job;
  const { summary, details, examples, usage = "[FILE|-]" } = job;
  const flags = { ...job.flags, ...JOB_FLAGS, ...(job.review && REVIEW_FLAGS) };
  return { summary, ...(details && { details }), examples, usage, flags, run: (context) => runJob(job, context) };
}

async function runJob(job: Job, context: Context): Promise<ExitCode> {
  const format = readFormat(context.value("format"), job.review ? REVIEW_FORMATS : []);
  const options = { onProgress: showCallProgress };
  const special = context.flags.jsonl ? undefined : await job.checkFiles?.(context, options);
  if (special) return printOutcome(special, format, context);

  const path = requestPath(context);
  const verifier = await context.verifier();
  const defaults = (await job.defaults?.(context)) ?? {};
  const complete = (request: unknown) => (isRecord(request) ? { ...defaults, ...request } : request);
  if (context.flags.jsonl || /\.(jsonl|ndjson)$/i.test(path)) return runBatch({ job, context, path, format, complete });

  const request = await readRequiredData(path);
  const result = await naming(nameOf(path), () => {
    if (Array.isArray(request)) {
      throw new VeracadeError(
        "invalid_input",
        "expected one request, not a list; give several one a line, with --jsonl",
      );
    }
    return job.verify(verifier, complete(request), options);
  });
  const outcome: Outcome = {
    result,
    passed: job.passed(result),
    render: (terminal) => job.render(result, terminal),
    reviews: () => (job.review ? [{ ...job.review(complete(request), result), id: idOf(request) }] : []),
  };
  return printOutcome(outcome, format, context);
}

function requestPath({ name, files }: Context): string {
  if (files.length > 1)
    throw new VeracadeError("invalid_input", `${name} takes one file, and was given ${files.length}`);
  if (files.length === 0 && process.stdin.isTTY) {
    throw new VeracadeError("invalid_input", `name a file, or - for standard input; see veracade ${name} --help`);
  }
  return files[0] ?? STDIN;
}

async function printOutcome(
  { result, passed, render, reviews }: Outcome,
  format: Format | ReviewFormat,
  context: Context,
): Promise<ExitCode> {
  if (isReviewFormat(format)) {
    const writer = reviewWriter(format, context);
    for (const review of reviews()) await writer.add(review);
    await writer.end();
  } else {
    await print(format === "text" ? render(Terminal.forStdout()) : await serialise(result, format));
  }
  return passed ? EXIT.passed : EXIT.failed;
}
