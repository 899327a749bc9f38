// Text for a person to read. Everything that passes through here has its control characters escaped.

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Style = keyof typeof STYLES;

/** Text, plain or in one style. */
export type Piece = string | { text: string; style: Style };
/** A table cell: one piece, or several that each start a line. */
export type Cell = Piece | Piece[];

const DEFAULT_WIDTH = 120;
const COLUMN_GAP = "  ";
const MIN_COLUMN_WIDTH = 12;
/** A longer piece of a cell is cut, and ends in an ellipsis. JSON output has it all. */
const MAX_PIECE_CHARACTERS = 400;

/** Control characters, and the marks that reorder the rest of a line. */
const CONTROL = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;
const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\p{Emoji_Presentation}]/u;

/** Makes text safe to print: a control character becomes `\u001b`, and a line break or tab a space. */
export function escapeControls(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(CONTROL, unicodeEscape);
}

/** A character of one UTF-16 unit as `\u001b`. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Such as "1 cue" or "3 cues". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A piece in a style. */
export function styled(style: Style, text: string): Piece {
  return { text, style };
}

/** Lays text out for one output stream. */
export class Terminal {
  readonly width: number;
  readonly #colour: boolean;

  constructor(width: number, colour: boolean) {
    this.width = width;
    this.#colour = colour;
  }

  /** Standard output's. It honours `NO_COLOR`, `FORCE_COLOR` and `COLUMNS`. */
  static forStdout(): Terminal {
    const { stdout, env } = process;
    const colour = env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : stdout.isTTY === true && stdout.hasColors();
    return new Terminal(stdout.columns || Number(env.COLUMNS) || DEFAULT_WIDTH, colour);
  }

  /** Joins pieces into one line. */
  line(...pieces: Piece[]): string {
    return pieces.map((piece) => this.#paint(piece, escapeControls(textOf(piece)))).join("");
  }

  /** A table that fits the terminal: the widest columns wrap. With no headings, it has no heading row. */
  table(headings: string[], rows: Cell[][]): string {
    const heading = headings.length > 0 ? [headings.map((text) => styled("bold", text))] : [];
    const cells = [...heading, ...rows].map((row) => row.map((cell) => [cell].flat().map(shorten)));
    const widths = this.#fitColumns(cells);
    return cells.flatMap((row) => this.#rowLines(row, widths)).join("\n");
  }

  #fitColumns(rows: Piece[][][]): number[] {
    const natural: number[] = [];
    for (const row of rows) {
      row.forEach((cell, column) => {
        natural[column] = cell.reduce((most, piece) => Math.max(most, widthOf(textOf(piece))), natural[column] ?? 0);
      });
    }
    const room = this.width - COLUMN_GAP.length * (natural.length - 1);
    const capped = (cap: number) => natural.map((width) => Math.min(width, cap));
    let cap = Math.max(...natural);
    while (cap > MIN_COLUMN_WIDTH && capped(cap).reduce((sum, width) => sum + width, 0) > room) cap--;
    return capped(cap);
  }

  #rowLines(row: Piece[][], widths: number[]): string[] {
    const columns = widths.map((width, column) =>
      (row[column] ?? []).flatMap((piece) =>
        wrap(textOf(piece), width).map((text) => this.#paint(piece, text) + " ".repeat(width - widthOf(text))),
      ),
    );
    const height = Math.max(...columns.map((lines) => lines.length));
    return Array.from({ length: height }, (_, index) =>
      columns
        .map((lines, column) => lines[index] ?? " ".repeat(widths[column] ?? 0))
        .join(COLUMN_GAP)
        .trimEnd(),
    );
  }

  #paint(piece: Piece, text: string): string {
    return this.#colour && typeof piece !== "string" ? `\x1b[${STYLES[piece.style]}m${text}\x1b[0m` : text;
  }
}

function textOf(piece: Piece): string {
  return typeof piece === "string" ? piece : piece.text;
}

function shorten(piece: Piece): Piece {
  const whole = textOf(piece);
  const start = whole.slice(0, MAX_PIECE_CHARACTERS);
  const text = escapeControls(start === whole ? whole : `${start.replace(/[\ud800-\udbff]$/, "")}…`);
  return typeof piece === "string" ? text : { ...piece, text };
}

function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += ZERO_WIDTH.test(character) ? 0 : DOUBLE_WIDTH.test(character) ? 2 : 1;
  return width;
}

/** Breaks at spaces where it can, and inside a word where it must. */
function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(/(?<=\S)(?= )/)) {
    for (const part of widthOf(word.trimStart()) > width ? [...word] : [word]) {
      if (widthOf(line + part) <= width) {
        line += part;
      } else {
        lines.push(line);
        line = part.trimStart();
      }
    }
  }
  return [...lines, line];
}
