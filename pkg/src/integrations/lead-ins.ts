// Keeps "Here are the fares:" and a table's header back until something that they introduce is shown.
import type { Piece } from "./pieces.js";

const ANNOUNCES = /[:：][*_\s]*$/;
const LIST_ITEM = /^\s*(?:[-*+•]|\d+[.)])\s/;

export class LeadIns {
  #waiting = "";
  /** Something under what is waiting was left out. */
  #hasLoss = false;

  /** Takes a piece and what the gate would show of it, and gives what to show now. */
  pass({ text, kind }: Piece, shown: string, isWithheld: boolean): string {
    if (!shown.trim()) {
      if (!this.#waiting) return shown;
      this.#hasLoss ||= isWithheld;
      this.#waiting += shown;
      return "";
    }
    const isIntroduced = kind !== "prose" || LIST_ITEM.test(text);
    const earlier = this.#hasLoss && !isIntroduced ? "" : this.#waiting;
    const announces = kind === "header" || (kind === "prose" && ANNOUNCES.test(text));
    this.#hasLoss = false;
    this.#waiting = announces ? earlier + shown : "";
    return announces ? "" : earlier + shown;
  }

  /** Gives a lead-in that nothing followed, unless that is because all of it was left out. */
  finish(): string {
    const rest = this.#hasLoss ? "" : this.#waiting;
    this.#waiting = "";
    this.#hasLoss = false;
    return rest;
  }
}
