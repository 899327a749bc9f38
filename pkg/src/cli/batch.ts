// A batch: one request a line, one result a line, in order.
import { VeracadeError } from "../error.js";
import { type Context, EXIT, type ExitCode } from "./command.js";
import { nameOf } from "./input.js";
import type { Job } from "./job.js";
import { readJsonLines } from "./json-lines.js";
import { readOptions } from "./options.js";
import { type Format, print, serialise, showProgress } from "./output.js";
import { type Reply, replyOf, ThreadPool } from "./pool.js";
import { styled, Terminal } from "./terminal.js";

const MAX_THREADS = 256;
/** Lines read ahead of the output, so that a slow request idles no thread and memory stays bounded. */
const LINES_AHEAD_PER_THREAD = 16;

interface Batch {
  job: Job;
  context: Context;
  path: string;
  format: Format;
  /** Adds the fields that flags give. */
  complete(request: unknown): unknown;
}

/** Checks every line. A bad line gives an error in its place, and the rest go on. */
export async function runBatch(batch: Batch): Promise<ExitCode> {
  const { job, context } = batch;
  const threads = context.integer("jobs", 1, MAX_THREADS) ?? 1;
  if (threads === 1) {
    const verifier = await context.verifier();
    return checkLines(batch, 1, (request) => job.verify(verifier, request, {}));
  }
  const pool = new ThreadPool(threads, { command: context.name, options: await readOptions(context) });
  try {
    return await checkLines(batch, threads * LINES_AHEAD_PER_THREAD, (request) => pool.check(request));
  } finally {
    await pool.close();
  }
}

async function checkLines(batch: Batch, ahead: number, check: (request: unknown) => Promise<unknown>) {
  let exitCode: ExitCode = EXIT.passed;
  let done = 0;
  /** Each waits for the one before, so results are printed in order as soon as they can be. */
  const printing: Promise<void>[] = [];
  try {
    for await (const { number, read } of readJsonLines(batch.path)) {
      const reply = replyOf(() => check(batch.complete(read())));
      const printed = Promise.all([reply, printing.at(-1)]).then(async ([settled]) => {
        exitCode = Math.max(exitCode, await printReply(batch, number, settled)) as ExitCode;
        showProgress(`${++done} checked`);
      });
      if (printing.push(printed) >= ahead) await printing.shift();
    }
  } finally {
    await printing.at(-1);
  }
  if (done === 0) throw new VeracadeError("invalid_input", `${nameOf(batch.path)}: it holds no requests`);
  return exitCode;
}

async function printReply({ job, format }: Batch, line: number, reply: Reply): Promise<ExitCode> {
  if (format === "text") {
    const terminal = Terminal.forStdout();
    const body =
      "error" in reply ? terminal.line(styled("red", reply.error.message)) : job.render(reply.result, terminal);
    await print(`${terminal.line(styled("dim", `Line ${line}`))}\n${body}\n`);
  } else {
    await print(await serialise("error" in reply ? { error: { ...reply.error, line } } : reply.result, format, true));
  }
  if ("error" in reply) return EXIT.badInput;
  return job.passed(reply.result) ? EXIT.passed : EXIT.failed;
}
