import { writeFile } from "node:fs/promises";
import { createVerifier } from "../../entries/node.js";
import { messageOf, VeracadeError } from "../../error.js";
import type { EvalFileReport, Jobs, RowMeasurement } from "../../generated/types.js";
import { isRecord } from "../../json.js";
import type { Verifier } from "../../verifier.js";
import { type Command, EXIT } from "../command.js";
import { modelName } from "../fitted-model.js";
import { nameOf, naming } from "../input.js";
import { JOB_FLAGS } from "../job.js";
import { readJsonLines } from "../json-lines.js";
import { readOptions } from "../options.js";
import { print, readFormat, serialise, showProgress } from "../output.js";
import { styled, Terminal } from "../terminal.js";

const COLUMNS = ["doubt_width", "Accuracy", "False alarms", "Misses", "Accepted", "Escalated"];

/** A row that the checker got wrong: a sound one that it refused, or an unsound one that it accepted. */
interface WrongRow {
  line: number;
  id?: string;
  kind: "false_alarm" | "miss";
}

type NamedReport = { file: string; wrong: WrongRow[] } & Omit<EvalFileReport, "wrong">;
type Row = { measurement: RowMeasurement; ifWrong: WrongRow };

export const evaluate: Command = {
  summary: "Measure claim or answer checking on labelled rows, and fit a calibration to them",
  usage: "FILE...",
  details:
    "Each line is {source, claim, supported}; an answer request with hallucinated and perhaps spans: [{start, end}]; " +
    "or one with good and bad in place of answer. A judge is called only with --judge or --with-judge.",
  flags: {
    fit: { value: "FILE", help: "Write a calibration fitted to the rows, for the calibration option" },
    "min-accuracy": {
      value: "RATE",
      help: "Exit with 1 if a file's balanced accuracy is under this rate, from 0 to 1",
    },
    "with-judge": { help: "Call the judge that the config or the environment names" },
    ...Object.fromEntries(Object.entries(JOB_FLAGS).filter(([name]) => name !== "jsonl")),
  },
  examples: ["veracade eval labelled.jsonl", "veracade eval labelled.jsonl --fit calibration.json"],

  async run(context) {
    if (context.files.length === 0) throw new VeracadeError("invalid_input", "name a JSON Lines file of labelled rows");
    const format = readFormat(context.value("format"));
    const target = context.value("fit");
    const least = Number(context.value("min-accuracy") ?? 0);
    if (!(least >= 0 && least <= 1))
      throw new VeracadeError("invalid_option", "--min-accuracy: expected a rate from 0 to 1");
    const isJudged = Boolean(context.flags["with-judge"] || context.flags.judge);
    if (isJudged && target !== undefined)
      throw new VeracadeError("invalid_option", "--fit: weights are fitted without a judge");
    const { judge, ...options } = await readOptions(context);
    if (isJudged && !judge) throw new VeracadeError("invalid_option", "--with-judge: no judge is configured");
    const verifier = await createVerifier(isJudged && judge ? { ...options, judge } : options);
    // Without this, a model that fails to load would be reported as a checker that doubts everything.
    if (verifier.tiers.model) await verifier.loadModel();

    const rows: Row[][] = [];
    for (const path of context.files) rows.push(await measureFile(verifier, path));
    const files = rows.map((file) => file.map(({ measurement }) => measurement));
    const result = await verifier.run("evaluate", { files, fit: target !== undefined });
    if (target !== undefined) await save(target, { ...result.calibration, model: await modelName(options) });

    const named = (reports: EvalFileReport[]) =>
      reports.map((report, index) => ({
        file: nameOf(context.files[index] ?? ""),
        ...report,
        wrong: report.wrong.flatMap((at) => rows[index]?.[at]?.ifWrong ?? []),
      }));
    const report = { files: named(result.files), cross_validated: named(result.cross_validated) };
    await print(format === "text" ? render(report, Terminal.forStdout()) : await serialise(report, format));
    const accuracy = ({ bands }: EvalFileReport) =>
      bands.find(({ doubt_width }) => doubt_width === (options.doubt_width ?? 1))?.accuracy ?? 0;
    return result.files.every((file) => accuracy(file) >= least) ? EXIT.passed : EXIT.failed;
  },
};

async function measureFile(verifier: Verifier, path: string): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const { number, read } of readJsonLines(path)) {
    await naming(`${nameOf(path)}, line ${number}`, async () => {
      for (const row of labelled(read())) {
        const measurement = await verifier.run("measure", row as Jobs["measure"]["request"]);
        const isSound = !(measurement.hallucinated ?? measurement.claims[0]?.supported === false);
        const id = isRecord(row) && row.id !== undefined && { id: String(row.id) };
        rows.push({ measurement, ifWrong: { line: number, ...id, kind: isSound ? "false_alarm" : "miss" } });
      }
    });
    showProgress(`${nameOf(path)}: ${rows.length} checked`);
  }
  if (rows.length === 0) throw new VeracadeError("invalid_input", `${nameOf(path)}: it holds no rows`);
  return rows;
}

/** A pair is two labelled answers. Its `bad_span`, if it has one, marks the wrong words. */
function labelled(row: unknown): unknown[] {
  if (!isRecord(row) || row.answer !== undefined || typeof row.good !== "string" || typeof row.bad !== "string")
    return [row];
  const text = typeof row.bad_span === "string" ? row.bad_span : "";
  const start = text ? row.bad.indexOf(text) : -1;
  const spans = start < 0 ? [] : [{ start, end: start + text.length, text }];
  return [
    { ...row, answer: row.good, hallucinated: false },
    { ...row, answer: row.bad, hallucinated: true, spans },
  ];
}

async function save(path: string, calibration: unknown): Promise<void> {
  await writeFile(path, `${JSON.stringify(calibration, null, 2)}\n`).catch((error) => {
    throw new VeracadeError("invalid_input", `cannot write ${path}: ${messageOf(error)}`);
  });
}

function render(report: { files: NamedReport[]; cross_validated: NamedReport[] }, terminal: Terminal): string {
  const percent = (rate: number | null | undefined) => (typeof rate === "number" ? `${(100 * rate).toFixed(1)}%` : "-");
  const section = ({ file, rows, support_accuracy, bands, wrong }: NamedReport, note: string) => {
    const support = typeof support_accuracy === "number" ? `, accuracy of support ${percent(support_accuracy)}` : "";
    const lines = bands.map(({ doubt_width, accuracy, false_alarms, misses, accepted, escalated }) => [
      String(doubt_width),
      ...[accuracy, false_alarms, misses, accepted, escalated].map(percent),
    ]);
    const listed = (kind: WrongRow["kind"], title: string) => {
      const names = wrong.filter((row) => row.kind === kind).map(({ id, line }) => id ?? `line ${line}`);
      return names.length > 0 ? [terminal.line(`${title}: ${names.join(", ")}`)] : [];
    };
    const title = terminal.line(styled("bold", file), `${note}: ${rows} rows${support}`);
    return [
      title,
      terminal.table(COLUMNS, lines),
      ...listed("false_alarm", "False alarms"),
      ...listed("miss", "Misses"),
    ].join("\n");
  };
  return [
    ...report.files.map((file) => section(file, "")),
    ...report.cross_validated.map((file) => section(file, " with the fitted calibration, cross-validated")),
  ].join("\n\n");
}
