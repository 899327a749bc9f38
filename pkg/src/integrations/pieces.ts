/**
 * Cuts streamed text into the pieces that the gate checks: sentences, table rows and lines of code.
 *
 * A cut is decided only at checkpoints that the text itself fixes (after each word), from the text up to that
 * checkpoint. So the pieces are the same however the text arrives, and joined together they are the text.
 */

/** Beyond this, a sentence that never ends is cut, which bounds the work and the delay. */
const LONGEST_PIECE = 2000;
const CHECKPOINT = /[\s\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]/;
/** Text inside brackets may yet turn out to be a citation of the sentence before. */
const OPEN_BRACKET = /[[【][^\]】\n]{0,40}$/;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;
const ROW = /^[ \t]*\|/;
const RULE = /^[ \t|:]*-[ \t|:-]*\r?\n?$/;
const BLOCK_START = /\n[ \t]*(?:```|~~~|\|)/;
const PARAGRAPH_END = /\n[ \t\r]*\n$/;

/** A stretch of the stream, with the list mark before it and the space after it. */
export interface Piece {
  text: string;
  /** A table's header includes the rule under it. */
  kind: "prose" | "header" | "row" | "code";
  /** It opens or closes a block of code. */
  isFence: boolean;
}

/** Finds sentences as the verifier does. */
export type Splitter = (text: string) => Promise<[start: number, end: number][]>;

export class Pieces {
  readonly #split: Splitter;
  #pending = "";
  #scanned = 0;
  #inTable = false;
  #openFence: string | undefined;

  constructor(split: Splitter) {
    this.#split = split;
  }

  /** Adds text, and gives the pieces that are now complete. */
  async *push(chunk: string): AsyncGenerator<Piece> {
    this.#pending += chunk;
    while (this.#scanned < this.#pending.length) {
      const end = ++this.#scanned;
      const last = this.#pending.charAt(end - 1);
      const isCheckpoint = CHECKPOINT.test(last) || (end >= 2 * LONGEST_PIECE && !/[\ud800-\udbff]/.test(last));
      const cut = isCheckpoint ? await this.#findCut(this.#pending.slice(0, end)) : undefined;
      if (cut) yield this.#take(cut);
    }
  }

  /** Gives the rest, now that no more text will come. */
  async *finish(): AsyncGenerator<Piece> {
    while (this.#pending) {
      const kind = this.#kind(this.#pending);
      const cut = kind === "prose" ? await this.#proseCut(this.#pending) : firstRowCut(this.#pending);
      yield this.#take(cut ?? this.#pending.length);
      yield* this.push("");
    }
  }

  async #findCut(text: string): Promise<number | undefined> {
    const overlong = text.length >= LONGEST_PIECE ? text.length : undefined;
    const kind = this.#kind(text);
    if (kind === "prose") return (OPEN_BRACKET.test(text) ? undefined : await this.#proseCut(text)) ?? overlong;
    if (!text.endsWith("\n")) return overlong;
    return kind === "code" || this.#inTable ? text.length : firstRowCut(text);
  }

  async #proseCut(text: string): Promise<number | undefined> {
    const block = text.search(BLOCK_START);
    const [first, second] = await this.#split(block < 0 ? text : text.slice(0, block));
    if (first && second) {
      const [[, firstEnd], [secondStart]] = [first, second];
      const lineStart = text.lastIndexOf("\n", secondStart) + 1;
      return lineStart > firstEnd ? lineStart : secondStart;
    }
    if (block >= 0) return block + 1;
    return PARAGRAPH_END.test(text) ? text.length : undefined;
  }

  #kind(text: string): Piece["kind"] {
    if (this.#openFence || FENCE.test(text)) return "code";
    if (!ROW.test(text)) return "prose";
    return RULE.test(afterFirstLine(text)) ? "header" : "row";
  }

  #take(length: number): Piece {
    const text = this.#pending.slice(0, length);
    const kind = this.#kind(text);
    const fence = FENCE.exec(text)?.[1];
    const before = this.#openFence;
    if (!this.#openFence) this.#openFence = fence;
    else if (fence?.startsWith(this.#openFence)) this.#openFence = undefined;
    this.#inTable = kind === "header" || kind === "row";
    this.#pending = this.#pending.slice(length);
    this.#scanned = 0;
    return { text, kind, isFence: before !== this.#openFence };
  }
}

/** A table's first row waits for the next line, which shows whether it is a header. */
function firstRowCut(text: string): number | undefined {
  const next = afterFirstLine(text);
  if (!next) return undefined;
  return RULE.test(next) ? text.length : text.length - next.length;
}

function afterFirstLine(text: string): string {
  return text.slice(text.indexOf("\n") + 1 || text.length);
}
