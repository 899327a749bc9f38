// Turns a verifier's method into a command that reads requests and prints results.
import type { CallOptions } from "../call.js";
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";
import type { Verifier } from "../verifier.js";
import { runBatch } from "./batch.js";
import { type Command, type Context, EXIT, type ExitCode } from "./command.js";
import type { Flags } from "./flags.js";
import { nameOf, naming, readData, STDIN } from "./input.js";
import { VERIFIER_FLAGS } from "./options.js";
import { type Format, print, readFormat, serialise, showCallProgress } from "./output.js";
import { Terminal } from "./terminal.js";

/** The flags of every job. */
export const JOB_FLAGS: Flags = {
  format: { value: "FORMAT", short: "f", help: "text, json or yaml (default: text on a terminal, else json)" },
  jsonl: { help: "One request a line, one result a line (default for .jsonl files)" },
  ...VERIFIER_FLAGS,
};

/** A finished check, ready to print. */
export interface Outcome {
  /** What `--format json` prints. */
  result: unknown;
  passed: boolean;
  /** What `--format text` prints. */
  render(terminal: Terminal): string;
}

/** What is particular to one job. */
export interface Job<Request = unknown, Result = unknown> extends Pick<Command, "summary" | "details" | "examples"> {
  usage?: string;
  /** Besides those of every job. */
  flags?: Flags;
  verify(verifier: Verifier, request: Request, options: CallOptions): Promise<Result>;
  passed(result: Result): boolean;
  render(result: Result, terminal: Terminal): string;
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
  const flags = { ...job.flags, ...JOB_FLAGS };
  return { summary, ...(details && { details }), examples, usage, flags, run: (context) => runJob(job, context) };
}

async function runJob(job: Job, context: Context): Promise<ExitCode> {
  const format = readFormat(context.value("format"));
  const options = { onProgress: showCallProgress };
  const special = context.flags.jsonl ? undefined : await job.checkFiles?.(context, options);
  if (special) return printOutcome(special, format);

  const path = requestPath(context);
  const verifier = await context.verifier();
  const defaults = (await job.defaults?.(context)) ?? {};
  const complete = (request: unknown) => (isRecord(request) ? { ...defaults, ...request } : request);
  if (context.flags.jsonl || /\.(jsonl|ndjson)$/i.test(path)) return runBatch({ job, context, path, format, complete });

  const request = await readData(path);
  const result = await naming(nameOf(path), () => {
    if (request === undefined) throw new VeracadeError("invalid_input", "it is empty");
    if (Array.isArray(request)) {
      throw new VeracadeError(
        "invalid_input",
        "expected one request, not a list; give several one a line, with --jsonl",
      );
    }
    return job.verify(verifier, complete(request), options);
  });
  return printOutcome(
    { result, passed: job.passed(result), render: (terminal) => job.render(result, terminal) },
    format,
  );
}

function requestPath({ name, files }: Context): string {
  if (files.length > 1)
    throw new VeracadeError("invalid_input", `${name} takes one file, and was given ${files.length}`);
  if (files.length === 0 && process.stdin.isTTY) {
    throw new VeracadeError("invalid_input", `name a file, or - for standard input; see veracade ${name} --help`);
  }
  return files[0] ?? STDIN;
}

async function printOutcome({ result, passed, render }: Outcome, format: Format): Promise<ExitCode> {
  await print(format === "text" ? render(Terminal.forStdout()) : await serialise(result, format));
  return passed ? EXIT.passed : EXIT.failed;
}
