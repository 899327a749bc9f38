// Claims, their wrong words and their evidence, marked in the text that holds them.
import { type Markup, tag } from "./markup.js";
import { type Item, needsAttention, type Span } from "./review.js";
import { type Segment, segments } from "./segments.js";

export interface Mark {
  start: number;
  end: number;
  item: Item;
  role: "claim" | "slip" | "evidence";
  /** For links to lead to. */
  id?: string;
}

/** Every span of the items that has any words. */
export function marksOf(items: Item[]): (Pick<Mark, "item" | "role"> & { span: Span })[] {
  return items.flatMap((item) => {
    const as = (role: Mark["role"], span: Span | undefined) =>
      span && span.end > span.start ? [{ item, role, span }] : [];
    return [
      ...as("claim", item.claim),
      ...item.slips.flatMap(({ span }) => as("slip", span)),
      ...item.evidence.flatMap(({ span }) => as("evidence", span)),
    ];
  });
}

/** A text as runs, each plain or a `mark` element. */
export function markedRuns(text: string, marks: Mark[]): (Segment<Mark> & { markup: Markup })[] {
  return segments(text, marks).map((run) => {
    const anchors = run.marks.flatMap(({ id, start }) => (id && start === run.start ? tag("a", { id }) : []));
    return { ...run, markup: run.marks.length > 0 ? tag("mark", looksOf(run.marks), anchors, run.text) : run.text };
  });
}

export function innermostClaim(marks: Mark[]): Mark | undefined {
  return marks.filter(({ role }) => role === "claim").sort((a, b) => a.end - a.start - (b.end - b.start))[0];
}

/** A claim is underlined whole, unless its wrong words are known. Evidence is not at fault, so it is only tinted. */
function looksOf(marks: Mark[]): Record<string, string> {
  const slip = marks.find(({ role }) => role === "slip");
  const item = (slip ?? innermostClaim(marks))?.item;
  if (!item) return { class: marks.some((mark) => needsAttention(mark.item)) ? "evidence telling" : "evidence" };
  if (slip) return { "data-mark": item.status, class: "wrong" };
  if (item.slips.some(({ span }) => span)) return { "data-mark": item.status, class: "beside" };
  return { "data-mark": item.status, class: needsAttention(item) ? "flagged" : "" };
}
