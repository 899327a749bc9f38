// Translation and subtitle reports as text.
import type { Failure, TranslationReport } from "../../generated/types.js";
import { type Cell, counted, type Piece, styled, type Terminal } from "../terminal.js";
import type { CatalogueResult } from "./catalogue.js";

const isHard = ({ code }: Failure) => code.startsWith("HARD_");
const verdict = (passed: boolean): Piece => (passed ? styled("green", "Passed") : styled("red", "Failed"));
const failureCells = (failure: Failure): Cell[] => [
  styled(isHard(failure) ? "red" : "yellow", failure.code),
  failure.message,
];

/** One report: its failures, its scores and what was not checked. */
export function renderReport({ failures, scores, notes }: TranslationReport, terminal: Terminal): string {
  const components = Object.entries(scores.components).map(([name, score]) => `${name} ${score.toFixed(2)}`);
  const cues = typeof notes.cue_count === "number" ? ` in ${counted(notes.cue_count, "cue")}` : "";
  return [
    ...table(terminal, ["Failure", "Reason"], failures.map(failureCells)),
    terminal.line(verdict(notes.passed), `: ${tally(failures)}${cues}. Total ${scores.total.toFixed(2)}`),
    terminal.line(styled("dim", components.join(", "))),
    ...limits(terminal, notes.limited),
  ].join("\n");
}

/** A catalogue: the keys with something wrong, and a summary. */
export function renderCatalogue(
  { passed, missing_keys, extra_keys, reports }: CatalogueResult,
  terminal: Terminal,
): string {
  const rows = [
    ...missing_keys.map((key) => [key, styled("red", "missing"), "it has no translation"]),
    ...reports.flatMap(({ task_id, failures }) =>
      failures.map((failure) => [String(task_id), ...failureCells(failure)]),
    ),
    ...extra_keys.map((key) => [key, styled("dim", "extra"), "it is not in the source"]),
  ];
  const failures = reports.flatMap((report) => report.failures);
  return [
    ...table(terminal, ["Key", "Failure", "Reason"], rows),
    terminal.line(
      verdict(passed),
      `: ${counted(missing_keys.length, "missing key")}; ${tally(failures)} in ${counted(reports.length, "string")}`,
    ),
    ...limits(terminal, [...new Set(reports.flatMap((report) => report.notes.limited))]),
  ].join("\n");
}

function table(terminal: Terminal, headings: string[], rows: Cell[][]): string[] {
  return rows.length > 0 ? [terminal.table(headings, rows), ""] : [];
}

function tally(failures: Failure[]): string {
  const hard = failures.filter(isHard).length;
  return `${hard} hard and ${counted(failures.length - hard, "soft failure")}`;
}

function limits(terminal: Terminal, notes: string[]): string[] {
  return notes.map((note) => terminal.line(styled("dim", `Limited: ${note}`)));
}
