// Decides, piece by piece, what streamed text may be shown.
import { VeracadeError } from "../error.js";
import type { RequestOf, ResultOf, Verifier } from "../verifier.js";
import { LeadIns } from "./lead-ins.js";
import { type Piece, Pieces } from "./pieces.js";

const ACTIONS = ["release", "mark", "hold", "stop"] as const;
/** Enough of the earlier text to tell who "she" or "it" is. */
const PRECEDING_CHARACTERS = 1000;
const OPTION_NAMES = "question passages messages on_doubtful on_refuted mark fallback onSentence signal".split(" ");
/** A row's mark goes inside its last cell, or Markdown would hide it. */
const MARK_PLACE = /(?<!\s)\s*(\|\s*)?$/;

/** Pass it on as it is, pass it on with a mark, leave it out, or end the stream before it. */
export type GateAction = (typeof ACTIONS)[number];

/** What sentences are checked against, as in `verifyAnswer`. */
export type GateEvidence = Partial<Pick<RequestOf<"answer">, "passages" | "messages">>;

/** What became of one sentence. */
export interface GatedSentence {
  text: string;
  /** Its UTF-16 offsets in all the text that was written to the gate. */
  start: number;
  end: number;
  /** That of its worst claim; `no_claims` for a greeting, advice, a heading or code. */
  outcome: "verified" | "doubtful" | "refuted" | "no_claims";
  action: GateAction;
  /** Its claims, with offsets in the same text. */
  claims: ResultOf<"answer">["claims"];
}

/** What to do with a sentence that is not verified. */
export interface GatePolicy {
  /** For one that is partly grounded or could not be checked. The default is `mark`. */
  on_doubtful?: GateAction | undefined;
  /** For one that is contradicted or ungrounded. The default is `hold`. */
  on_refuted?: GateAction | undefined;
  /** The text to put after a marked sentence. The default is " [unverified]". */
  mark?: string | ((sentence: GatedSentence) => string) | undefined;
  /** The text to show if claims were left out and none was shown. By default there is none. */
  fallback?: string | undefined;
  /** Hears of every sentence, before it is released. */
  onSentence?: ((sentence: GatedSentence) => void) | undefined;
}

/** The evidence to start with, and the policy. */
export interface GateOptions extends GateEvidence, GatePolicy {
  question?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** The state of one stream. It takes one call at a time. */
export class Gatekeeper {
  /** Set once a sentence has stopped the stream. */
  stopped = false;
  /** Set while the text rests on pages that cannot be read. What the evidence lacks is then only doubtful. */
  isBlind = false;
  readonly #verifier: Verifier;
  readonly #options: GateOptions;
  readonly #pieces: Pieces;
  #passages: unknown[] = [];
  #messages: unknown[] = [];
  #offset = 0;
  #preceding = "";
  /** The header of the table, or the fence of the code, that the stream is in. */
  #head = "";
  readonly #leadIns = new LeadIns();
  #hasWithheld = false;
  #hasShownClaim = false;
  #hasShownText = false;
  #atLineStart = true;

  constructor(verifier: Verifier, options: GateOptions) {
    validateGateOptions(options);
    this.#verifier = verifier;
    this.#options = options;
    this.#pieces = new Pieces(
      async (text) => (await verifier.run("split", { text }, { signal: options.signal })).sentences,
    );
    this.addEvidence(options);
  }

  addEvidence({ passages, messages }: GateEvidence): void {
    this.#passages = this.#passages.concat(passages ?? []);
    this.#messages = this.#messages.concat(messages ?? []);
  }

  /** Adds text, and gives what may now be shown. */
  push(text: string): AsyncGenerator<string> {
    return this.#pass(this.#pieces.push(text));
  }

  /** Gives what may be shown of the unfinished rest. More text may follow, as a new block. */
  async *finish(): AsyncGenerator<string> {
    yield* this.#pass(this.#pieces.finish());
    const rest = this.stopped ? "" : this.#leadIns.finish();
    if (rest) yield rest;
  }

  /** Whether claims were left out, and none was shown. */
  get emptied(): boolean {
    return this.#hasWithheld && !this.#hasShownClaim;
  }

  /** The fallback, if the answer has come to nothing. It follows any courtesies as a paragraph of its own. */
  fallback(): string {
    const { fallback = "" } = this.#options;
    return this.emptied && fallback ? (this.#hasShownText ? "\n\n" : "") + fallback : "";
  }

  async *#pass(pieces: AsyncIterable<Piece>): AsyncGenerator<string> {
    if (this.stopped) return;
    for await (const piece of pieces) {
      const sentence = await this.#judge(piece);
      if (piece.text.trim()) this.#options.onSentence?.(sentence);
      this.stopped = sentence.action === "stop";
      const isWithheld = this.stopped || sentence.action === "hold";
      this.#hasWithheld ||= isWithheld;
      this.#hasShownClaim ||= !isWithheld && sentence.claims.length > 0;
      if (this.stopped) return;
      const own = this.#show(sentence);
      this.#remember(piece, own);
      const shown = this.#leadIns.pass(piece, own, isWithheld);
      this.#hasShownText ||= shown.trim() !== "";
      if (shown) yield shown;
    }
  }

  async #judge(piece: Piece): Promise<GatedSentence> {
    const { on_doubtful = "mark", on_refuted = "hold" } = this.#options;
    const claims = piece.isFence || !piece.text.trim() ? [] : await this.#claims(piece);
    const outcome = outcomeOf(claims, this.isBlind);
    const action = ({ refuted: on_refuted, doubtful: on_doubtful, verified: "release", no_claims: "release" } as const)[
      outcome
    ];
    return { text: piece.text, start: this.#offset, end: this.#offset + piece.text.length, outcome, action, claims };
  }

  async #claims({ text, kind }: Piece): Promise<GatedSentence["claims"]> {
    const head = kind === "code" || (kind === "row" && this.#head.includes("|")) ? this.#head : "";
    const request = {
      question: this.#options.question,
      passages: this.#passages,
      messages: this.#messages,
      answer: head + text,
      // A fence opens a block of code only at the start of a line.
      preceding: kind === "code" ? "" : this.#preceding,
      require_citations: false,
    };
    const { claims } = await this.#verifier.verifyAnswer(request as RequestOf<"answer">, {
      signal: this.#options.signal,
    });
    const shift = this.#offset - head.length;
    const moved = <Span extends { start?: number | null; end?: number | null }>(span: Span): Span =>
      typeof span.start === "number" && typeof span.end === "number"
        ? { ...span, start: span.start + shift, end: span.end + shift }
        : span;
    // A claim about a line of code would otherwise start at its fence.
    const own = (claim: GatedSentence["claims"][number]) =>
      kind === "code" ? { ...claim, text: text.slice(0, claim.end - head.length), start: head.length } : claim;
    return claims
      .filter(({ end }) => end > head.length)
      .map((claim) => ({ ...moved(own(claim)), ...(claim.faults && { faults: claim.faults.map(moved) }) }));
  }

  #show(sentence: GatedSentence): string {
    const { text } = sentence;
    if (sentence.action === "release") return text;
    if (sentence.action === "mark") {
      const { mark = " [unverified]" } = this.#options;
      return text.replace(MARK_PLACE, (end) => (typeof mark === "function" ? mark(sentence) : mark) + end);
    }
    // A held sentence leaves its line breaks, so that paragraphs stay apart, but not an empty line of its own.
    const breaks = text.slice(text.trimEnd().length).replace(/^[^\r\n]*/, "");
    return this.#atLineStart ? breaks.replace(/^\r?\n/, "") : breaks;
  }

  #remember({ text, kind, isFence }: Piece, shown: string): void {
    this.#offset += text.length;
    if (shown) this.#atLineStart = shown.endsWith("\n");
    if (kind === "prose") this.#preceding = (this.#preceding + text).slice(-PRECEDING_CHARACTERS);
    if (kind === "header" || isFence) this.#head = text;
    else if (kind === "prose") this.#head = "";
  }
}

function outcomeOf(claims: GatedSentence["claims"], isBlind: boolean): GatedSentence["outcome"] {
  if (claims.length === 0) return "no_claims";
  if (claims.some(({ grounding }) => grounding === "contradicted" || (grounding === "ungrounded" && !isBlind)))
    return "refuted";
  return claims.every(({ grounding }) => grounding === "grounded") ? "verified" : "doubtful";
}

export function validateGateOptions(options: GateOptions): void {
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown) throw new VeracadeError("invalid_option", `${unknown}: unknown option`);
  if (typeof (options.fallback ?? "") !== "string")
    throw new VeracadeError("invalid_option", "fallback: expected text");
  for (const name of ["on_doubtful", "on_refuted"] as const) {
    if (!ACTIONS.includes(options[name] ?? "mark"))
      throw new VeracadeError("invalid_option", `${name}: expected ${ACTIONS.join(", ")}`);
  }
}
