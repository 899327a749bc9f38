// A batch: one request a line, one result a line, in order.
import { type ErrorCode, messageOf, VeracadeError } from "../error.js";
import type { Review } from "../review/review.js";
import { type Context, EXIT, type ExitCode } from "./command.js";
import { nameOf } from "./input.js";
import type { Job } from "./job.js";
import { readJsonLines } from "./json-lines.js";
import { type Format, print, serialise, showProgress } from "./output.js";
import { idOf, isReviewFormat, type ReviewFormat, reviewWriter } from "./review/writer.js";
import { styled, Terminal } from "./terminal.js";

/** Lines read ahead of the output, so that a slow request idles no thread and memory stays bounded. */
const LINES_AHEAD_PER_THREAD = 16;

/** A result or a refusal, with the request if it could be read. */
type Reply = { request: unknown } & ({ result: unknown } | { error: { code: ErrorCode; message: string } });

interface Batch {
  job: Job;
  context: Context;
  path: string;
  format: Format | ReviewFormat;
  /** Adds the fields that flags give. */
  complete(request: unknown): unknown;
}

/** Checks every line. A bad line gives an error in its place, and the rest go on. */
export async function runBatch(batch: Batch): Promise<ExitCode> {
  const verifier = await batch.context.verifier();
  const ahead = verifier.threads > 1 ? verifier.threads * LINES_AHEAD_PER_THREAD : 1;
  const output = outputOf(batch);
  let exitCode: ExitCode = EXIT.passed;
  let done = 0;
  /** Each waits for the one before, so results are printed in order as soon as they can be. */
  const printing: Promise<void>[] = [];
  try {
    for await (const { number, read } of readJsonLines(batch.path)) {
      const reply = replyOf(
        () => batch.complete(read()),
        (request) => batch.job.verify(verifier, request, {}),
      );
      const printed = Promise.all([reply, printing.at(-1)]).then(async ([settled]) => {
        await output.add(number, settled);
        exitCode = Math.max(exitCode, exitCodeOf(batch.job, settled)) as ExitCode;
        showProgress(`${++done} checked`);
      });
      if (printing.push(printed) >= ahead) await printing.shift();
    }
  } finally {
    await printing.at(-1);
  }
  if (done === 0) throw new VeracadeError("invalid_input", `${nameOf(batch.path)}: it holds no requests`);
  await output.end?.();
  return exitCode;
}

/** Runs a check, and never rejects. */
async function replyOf(read: () => unknown, check: (request: unknown) => Promise<unknown>): Promise<Reply> {
  let request: unknown;
  try {
    request = read();
    return { request, result: await check(request) };
  } catch (error) {
    return {
      request,
      error: error instanceof VeracadeError ? error.toJSON() : { code: "internal", message: messageOf(error) },
    };
  }
}

function outputOf({ job, format, context }: Batch): {
  add(line: number, reply: Reply): Promise<void>;
  end?(): Promise<void>;
} {
  if (!isReviewFormat(format)) return { add: (line, reply) => printReply(job, format, line, reply) };
  const { add, end } = reviewWriter(format, context);
  return { add: (line, reply) => add({ ...reviewOf(job, reply), line, id: idOf(reply.request) }), end };
}

function reviewOf(job: Job, reply: Reply): Review {
  if ("error" in reply)
    return { outcome: "refused", summary: reply.error.message, documents: [], items: [], notes: [] };
  return job.review?.(reply.request, reply.result) as Review;
}

async function printReply(job: Job, format: Format, line: number, reply: Reply): Promise<void> {
  if (format === "text") {
    const terminal = Terminal.forStdout();
    const body =
      "error" in reply ? terminal.line(styled("red", reply.error.message)) : job.render(reply.result, terminal);
    await print(`${terminal.line(styled("dim", `Line ${line}`))}\n${body}\n`);
  } else {
    await print(await serialise("error" in reply ? { error: { ...reply.error, line } } : reply.result, format, true));
  }
}

function exitCodeOf(job: Job, reply: Reply): ExitCode {
  if ("error" in reply) return EXIT.badInput;
  return job.passed(reply.result) ? EXIT.passed : EXIT.failed;
}
