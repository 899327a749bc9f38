import { writeFile } from "node:fs/promises";
import { createVerifier } from "../../entries/node.js";
import { messageOf, VeracadeError } from "../../error.js";
import type { EvalFileReport, Jobs, RowMeasurement } from "../../generated/types.js";
import type { Verifier } from "../../verifier.js";
import { type Command, EXIT } from "../command.js";
import { nameOf, naming } from "../input.js";
import { JOB_FLAGS } from "../job.js";
import { readJsonLines } from "../json-lines.js";
import { readOptions } from "../options.js";
import { print, readFormat, serialise, showProgress } from "../output.js";
import { styled, Terminal } from "../terminal.js";

const SHARED_FLAGS = ["format", "config", "locale", "no-nli", "model", "calibration"];
const COLUMNS = ["doubt_width", "Accuracy", "False alarms", "Misses", "Accepted", "Escalated"];

type NamedReport = { file: string } & EvalFileReport;

export const evaluate: Command = {
  summary: "Measure claim or answer checking on labelled rows, and fit a calibration to them",
  usage: "FILE...",
  details:
    "Each line is {source, claim, supported}, or an answer request with hallucinated and perhaps " +
    "spans: [{start, end}]. No judge is called.",
  flags: {
    fit: { value: "FILE", help: "Write a calibration fitted to the rows, for the calibration option" },
    ...Object.fromEntries(Object.entries(JOB_FLAGS).filter(([name]) => SHARED_FLAGS.includes(name))),
  },
  examples: ["veracade eval labelled.jsonl", "veracade eval labelled.jsonl --fit calibration.json"],

  async run(context) {
    if (context.files.length === 0) throw new VeracadeError("invalid_input", "name a JSON Lines file of labelled rows");
    const format = readFormat(context.value("format"));
    const target = context.value("fit");
    const { judge: _, ...options } = await readOptions(context);
    const verifier = await createVerifier(options);
    // Without this, a model that fails to load would be reported as a checker that doubts everything.
    if (verifier.tiers.model) await verifier.loadModel();

    const files: RowMeasurement[][] = [];
    for (const path of context.files) files.push(await measureFile(verifier, path));
    const result = await verifier.run("evaluate", { files, fit: target !== undefined });
    if (target !== undefined) await save(target, result.calibration);

    const named = (reports: EvalFileReport[]) =>
      reports.map((report, index) => ({ file: nameOf(context.files[index] ?? ""), ...report }));
    const report = { files: named(result.files), cross_validated: named(result.cross_validated) };
    await print(format === "text" ? render(report, Terminal.forStdout()) : await serialise(report, format));
    return EXIT.passed;
  },
};

async function measureFile(verifier: Verifier, path: string): Promise<RowMeasurement[]> {
  const rows: RowMeasurement[] = [];
  for await (const { number, read } of readJsonLines(path)) {
    const measure = () => verifier.run("measure", read() as Jobs["measure"]["request"]);
    rows.push(await naming(`${nameOf(path)}, line ${number}`, measure));
    showProgress(`${nameOf(path)}: ${rows.length} checked`);
  }
  if (rows.length === 0) throw new VeracadeError("invalid_input", `${nameOf(path)}: it holds no rows`);
  return rows;
}

async function save(path: string, calibration: unknown): Promise<void> {
  await writeFile(path, `${JSON.stringify(calibration, null, 2)}\n`).catch((error) => {
    throw new VeracadeError("invalid_input", `cannot write ${path}: ${messageOf(error)}`);
  });
}

function render(report: { files: NamedReport[]; cross_validated: NamedReport[] }, terminal: Terminal): string {
  const percent = (rate: number | null | undefined) => (typeof rate === "number" ? `${(100 * rate).toFixed(1)}%` : "-");
  const section = ({ file, rows, support_accuracy, bands }: NamedReport, note: string) => {
    const support = typeof support_accuracy === "number" ? `, accuracy of support ${percent(support_accuracy)}` : "";
    const lines = bands.map(({ doubt_width, accuracy, false_alarms, misses, accepted, escalated }) => [
      String(doubt_width),
      ...[accuracy, false_alarms, misses, accepted, escalated].map(percent),
    ]);
    return `${terminal.line(styled("bold", file), `${note}: ${rows} rows${support}`)}\n${terminal.table(COLUMNS, lines)}`;
  };
  return [
    ...report.files.map((file) => section(file, "")),
    ...report.cross_validated.map((file) => section(file, " with the fitted calibration, cross-validated")),
  ].join("\n\n");
}
