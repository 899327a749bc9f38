// The parts of a review that the demo and the report both show.
import type { Status } from "../generated/types.js";
import { type Markup, type MarkupElement, tag } from "./markup.js";
import { type Correction, type Item, needsAttention, notesOn, type Quote, type Review, type Span } from "./review.js";
import { segments } from "./segments.js";

export const HEADLINES: Record<Review["outcome"], string> = {
  refused: "! Refused",
  failed: "✗ Not passed",
  passed: "✓ Passed",
};
/** A sign as well as a colour, so that neither is needed alone. */
const SIGNS: Record<Status, string> = {
  contradicted: "✗",
  unsupported: "✗",
  uncertain: "?",
  unchecked: "–",
  supported: "✓",
};
/** The rest of the evidence is still marked in its document. */
const MOST_QUOTES = 3;
const QUOTE_START = /^.{0,240}/su;

export interface CardOptions {
  /** The address of a span's mark, if the page has links. */
  linkTo?(span: Span): string | undefined;
  /** In place of the item's sign and verdict. */
  badge?: string;
}

/** What was claimed, what is wrong with it, and the evidence. */
export function card(item: Item, { linkTo, badge }: CardOptions = {}): MarkupElement {
  const { status, verdict = status, tier, reason, slips, working } = item;
  const linked = (span: Span | undefined, content: Markup[]) => {
    const href = span && linkTo?.(span);
    return href ? [tag("a", { href }, content)] : content;
  };
  const isFlagged = needsAttention(item);
  const sign = isFlagged && status === "supported" ? "!" : SIGNS[status];
  return tag(
    "li",
    { class: isFlagged ? "result flagged" : "result", "data-status": status, "data-tier": String(tier ?? "") },
    tag("strong", { dir: "auto" }, linked(slips.find(({ span }) => span)?.span ?? item.claim, underlined(item))),
    tag("span", { class: "badge" }, badge ?? `${sign} ${verdict}`, tier ? tag("small", {}, ` · Tier ${tier}`) : ""),
    tag(
      "p",
      { class: "hint" },
      reason.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()),
    ),
    slips.flatMap(({ claimed, actual }) => (actual ? comparison(claimed, actual) : [])),
    working && tag("p", { class: "working" }, "Working: ", tag("bdi", {}, working)),
    item.evidence
      .slice(0, MOST_QUOTES)
      .map((quote) => tag("p", { class: "quote", dir: "auto" }, linked(quote.span, quoted(quote)))),
    item.advice.map((advice) => tag("p", { class: "advice" }, `To revise: ${advice}`)),
  );
}

/** `action` stands beside the heading. */
export function correctionPanel({ text }: Correction, action?: Markup): MarkupElement {
  return tag(
    "div",
    { class: "correction" },
    tag("strong", {}, "Corrected"),
    action,
    tag("p", { class: "corrected", dir: "auto", tabindex: "0" }, text),
  );
}

export function noteList(review: Review): MarkupElement {
  const isClean = review.listsOnlyFaults && review.items.length === 0;
  const notes = [...(isClean ? ["No fault was found."] : []), ...notesOn(review)];
  return tag(
    "ul",
    { class: "notes" },
    notes.map((note) => tag("li", { dir: "auto" }, note)),
  );
}

function underlined({ label, slips }: Item): Markup[] {
  const runs = segments(
    label,
    slips.flatMap(({ inLabel }) => inLabel ?? []),
  );
  return runs.map(({ text, marks }) => (marks.length > 0 ? tag("u", {}, text) : text));
}

function comparison(claimed: string, actual: string): Markup {
  const [wrong, right] = [tag("del", { dir: "auto" }, claimed), tag("ins", { dir: "auto" }, actual)];
  return tag("p", { class: "comparison" }, "Claimed ", wrong, " Actual ", right);
}

function quoted({ text, from }: Quote): Markup[] {
  const [start = ""] = QUOTE_START.exec(text) ?? [];
  return [...(from ? [tag("small", {}, `[${from}] `)] : []), tag("q", {}, start === text ? text : `${start}…`)];
}
