// A batch: one request a line, one result a line, in order.
import { type ErrorCode, messageOf, VeracadeError } from "../error.js";
import { type Context, EXIT, type ExitCode } from "./command.js";
import { nameOf } from "./input.js";
import type { Job } from "./job.js";
import { readJsonLines } from "./json-lines.js";
import { type Format, print, serialise, showProgress } from "./output.js";
import { styled, Terminal } from "./terminal.js";

/** Lines read ahead of the output, so that a slow request idles no thread and memory stays bounded. */
const LINES_AHEAD_PER_THREAD = 16;

/** A result or a refusal. */
type Reply = { result: unknown } | { error: { code: ErrorCode; message: string } };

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
  const verifier = await batch.context.verifier();
  const ahead = verifier.threads > 1 ? verifier.threads * LINES_AHEAD_PER_THREAD : 1;
  let exitCode: ExitCode = EXIT.passed;
  let done = 0;
  /** Each waits for the one before, so results are printed in order as soon as they can be. */
  const printing: Promise<void>[] = [];
  try {
    for await (const { number, read } of readJsonLines(batch.path)) {
      const reply = replyOf(() => batch.job.verify(verifier, batch.complete(read()), {}));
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

/** Runs a check, and never rejects. */
async function replyOf(check: () => Promise<unknown>): Promise<Reply> {
  try {
    return { result: await check() };
  } catch (error) {
    return { error: error instanceof VeracadeError ? error.toJSON() : { code: "internal", message: messageOf(error) } };
  }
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
