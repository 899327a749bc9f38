// Translation and subtitle reports as text.
import type { TranslationReport } from "../../generated/types.js";
import { type Cell, counted, type Piece, styled, type Terminal } from "../terminal.js";
import type { Verdict } from "./baseline.js";
import type { Checked } from "./catalogue.js";
import { isHard } from "./findings.js";

type Failure = { code: string; message: string };

const MAX_NOTES = 10;

const outcome = (passed: boolean): Piece => (passed ? styled("green", "Passed") : styled("red", "Failed"));
const failureCells = (failure: Failure): Cell[] => [
  styled(isHard(failure) ? "red" : "yellow", failure.code),
  failure.message,
];

/** One report: its failures, its scores and what was not checked. With `verdict`, only what no baseline accepts. */
export function renderReport(report: TranslationReport, terminal: Terminal, verdict?: Verdict): string {
  const { scores, notes } = report;
  const failures: Failure[] = verdict?.findings ?? report.failures;
  const components = Object.entries(scores.components).map(([name, score]) => `${name} ${score.toFixed(2)}`);
  const cues = typeof notes.cue_count === "number" ? ` in ${counted(notes.cue_count, "cue")}` : "";
  return [
    ...table(terminal, ["Failure", "Reason"], failures.map(failureCells)),
    terminal.line(
      outcome((verdict ?? notes).passed),
      `: ${tally(failures)}${cues}${accepted(verdict)}. Total ${scores.total.toFixed(2)}`,
    ),
    terminal.line(styled("dim", components.join(", "))),
    ...limits(terminal, notes.limited),
  ].join("\n");
}

/** Catalogues: the keys with something wrong, and a summary. */
export function renderCatalogues(result: Checked & Verdict, terminal: Terminal, areSeveral: boolean): string {
  const { passed, findings, extra_keys, reports } = result;
  const missing = findings.filter(({ code }) => code === "MISSING_KEY");
  const failures = findings.filter(({ code }) => code !== "MISSING_KEY");
  const rows = [...missing, ...failures].map((finding) => [
    ...(areSeveral ? [`${finding.file}:${finding.line}`, finding.language ?? ""] : []),
    finding.key || `${finding.file}:${finding.line}`,
    ...(finding.code === "MISSING_KEY" ? [styled("red", "missing"), finding.message] : failureCells(finding)),
  ]);
  // Unused keys do no harm, and a run with a baseline shows only what is new.
  const extra = (result.accepted === undefined ? extra_keys : []).map((key) => [
    ...(areSeveral ? ["", ""] : []),
    key,
    styled("dim", "extra"),
    "it is not in the source",
  ]);
  const notes = [...new Set(reports.flatMap((report) => report.notes.limited))];
  return [
    ...table(terminal, [...(areSeveral ? ["File", "Language"] : []), "Key", "Failure", "Reason"], [...rows, ...extra]),
    terminal.line(
      outcome(passed),
      `: ${counted(missing.length, "missing key")}; ${tally(failures)} in ${counted(reports.length, "string")}`,
      accepted(result),
    ),
    ...limits(terminal, notes.slice(0, MAX_NOTES)),
    ...limits(terminal, notes.length > MAX_NOTES ? [`${notes.length - MAX_NOTES} more, in the JSON result`] : []),
  ].join("\n");
}

function accepted(verdict: Verdict | undefined): string {
  return verdict?.accepted ? `; ${verdict.accepted} more accepted in the baseline` : "";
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
