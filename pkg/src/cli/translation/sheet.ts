// Glossaries as spreadsheets save them.
import { parse } from "csv-parse/sync";
import { messageOf, VeracadeError } from "../../error.js";
import { warn } from "../output.js";
import { languageOfHeading } from "./language.js";
import type { Termbase } from "./termbase.js";

const DELIMITERS = ["\t", ";", ",", "|"];
/** Rows that a title may take above the headings. */
const MAX_TITLE_ROWS = 20;
const HEADINGS = {
  source: /^(source|src|term|original)( ?(term|text))?$/,
  target: /^(target|tgt|translation|approved|preferred)( ?(term|text|translation))?$/,
  forbidden: /^(forbidden|banned|deprecated|avoid|do not use)( ?(term|variant|translation)s?)?$/,
};
export type Role = keyof typeof HEADINGS;

/** The role that a column heading or JSON key names, whatever its case and spacing. */
export function roleOf(heading: string): Role | undefined {
  const plain = heading
    .toLowerCase()
    .replace(/\(.*\)/, "")
    .replace(/[\s_*:-]+/g, " ")
    .trim();
  return (Object.keys(HEADINGS) as Role[]).find((role) => HEADINGS[role].test(plain));
}

/** Reads CSV or TSV with headings that are roles or languages, or two bare columns. */
export function readSheet(text: string): Termbase {
  const faults: string[] = [];
  const tables = DELIMITERS.flatMap((delimiter) => {
    try {
      return [rowsOf(text, delimiter)];
    } catch (error) {
      faults.push(messageOf(error));
      return [];
    }
  });
  for (const read of [byRole, byLanguage, byPosition]) {
    for (const rows of tables) {
      const termbase = read(rows);
      if (termbase) return termbase;
    }
  }
  const advice = "expected columns headed source, target and forbidden, or headed by language, or just two columns";
  throw new VeracadeError("invalid_input", faults[0] ?? advice);
}

function rowsOf(text: string, delimiter: string): string[][] {
  const rows = parse(text, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
  });
  return rows.map((row) => row.map((cell) => cell.trim())).filter((row) => row.some(Boolean));
}

/** The terms in a cell, which `|`, `;` or line breaks divide. */
function terms(cell: string | undefined): string[] {
  return (cell ?? "")
    .split(/[|;\r\n]/)
    .map((term) => term.trim())
    .filter(Boolean);
}

/** The headings and the rows under them. */
function split(rows: string[][], isHeading: (row: string[]) => boolean): [string[], string[][]] | undefined {
  const at = rows.slice(0, MAX_TITLE_ROWS).findIndex(isHeading);
  const headings = rows[at];
  return headings && [headings, rows.slice(at + 1).filter((row) => row.join() !== headings.join())];
}

function byRole(rows: string[][]): Termbase | undefined {
  const table = split(rows, (row) => {
    const roles = row.map(roleOf);
    return (
      roles.includes("source") &&
      (roles.includes("target") || (roles.includes("forbidden") && !row.some(languageOfHeading)))
    );
  });
  if (!table) return undefined;
  const roles = table[0].map(roleOf);
  return table[1].flatMap((row) => {
    if (row.slice(roles.length).some(Boolean)) {
      throw new VeracadeError("invalid_input", `the row of "${row[0]}" has more cells than there are headings`);
    }
    const all = (role: Role) => row.flatMap((cell, column) => (roles[column] === role ? terms(cell) : []));
    const [sources, target, forbidden] = [all("source"), all("target"), all("forbidden")];
    if (sources.length === 0 && forbidden.length > 0) return [{ forbidden }];
    if (sources.length === 0 || target.length + forbidden.length === 0) {
      warn(`the glossary's row of "${row.find(Boolean)}" lacks a term or its translation, and was skipped`);
      return [];
    }
    return sources.map((source) => ({ source, target, forbidden }));
  });
}

function byLanguage(rows: string[][]): Termbase | undefined {
  // "ID" and "No" head a column of numbers more often than Indonesian or Norwegian.
  const language = (heading: string) => (/^(ID|Id|No|Nr)$/.test(heading) ? undefined : languageOfHeading(heading));
  const isHeading = (row: string[]) => new Set(row.map(language).filter(Boolean)).size > 1;
  const table = split(rows, isHeading);
  // In a list with no headings, "German,Deutsch" is a term. Titles are narrower than the table.
  if (!table || rows.slice(0, rows.indexOf(table[0])).some((row) => row.filter(Boolean).length >= table[0].length))
    return undefined;
  const [headings, body] = table;
  const columns = headings.flatMap((heading, column) => {
    const tag = roleOf(heading) === "forbidden" ? undefined : language(heading);
    return tag ? [{ tag, column }] : [];
  });
  // A column of forbidden terms belongs to the language on its left.
  const owner = (column: number) => columns.findLast((candidate) => candidate.column < column)?.tag;
  const forbidden = (row: string[], tag: string) =>
    headings.flatMap((heading, column) =>
      roleOf(heading) === "forbidden" && owner(column) === tag ? terms(row[column]) : [],
    );
  const concept = (row: string[]) =>
    new Map(columns.map(({ tag, column }) => [tag, { approved: terms(row[column]), forbidden: forbidden(row, tag) }]));
  return { languages: columns.map(({ tag }) => tag), concepts: body.map(concept) };
}

function byPosition(rows: string[][]): Termbase | undefined {
  const isPair = (row: string[]) => row[0] && row[1] && !row.slice(2).some(Boolean);
  return rows.length > 0 && rows.every(isPair)
    ? rows.map(([source = "", target]) => ({ source, target: terms(target) }))
    : undefined;
}
