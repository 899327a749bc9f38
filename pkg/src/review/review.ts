// The one shape in which every job's result is put before a person.
import type { Status, Usage } from "../generated/types.js";

/** Lower is worse. A supported item with a fault, such as a wrong citation, comes just before `supported`. */
const RANKS: Record<Status, number> = { contradicted: 0, unsupported: 1, uncertain: 2, unchecked: 3, supported: 5 };

/** One of a request's texts. */
export interface Document {
  title: string;
  /** Where the request has it, as a JSON Pointer. */
  pointer: string;
  text: string;
  /** Where each value stands, by JSON Pointer, if the text is JSON laid out. */
  values?: Map<string, { start: number; end: number }>;
}

/** A stretch of a document. */
export interface Span {
  document: Document;
  start: number;
  end: number;
  /** The value that holds it, if the document is JSON. */
  path?: string;
}

/** A piece of evidence. It has no span if its place is not sure. */
export interface Quote {
  text: string;
  /** Its passage, page or path. */
  from?: string | undefined;
  span?: Span | undefined;
}

/** Wrong words, and what the evidence has instead. */
export interface Slip {
  claimed: string;
  actual?: string | undefined;
  /** Where they stand in the item's label. */
  inLabel?: { start: number; end: number } | undefined;
  /** Where they stand in the model's output. */
  span?: Span | undefined;
}

/** One thing that was checked. */
export interface Item {
  label: string;
  status: Status;
  /** The job's own word for the status, if it has one. */
  verdict?: string;
  tier?: number | null | undefined;
  reason: string;
  /** The stable codes of its faults. */
  codes: string[];
  /** What its writer should change. */
  advice: string[];
  /** Where the model's output says it. */
  claim?: Span | undefined;
  slips: Slip[];
  /** How a value follows from the evidence. */
  working?: string | undefined;
  evidence: Quote[];
}

/** The model's output with its faults put right. */
export interface Correction {
  /** For a person to read. */
  text: string;
  /** The same as new values for the request, by JSON Pointer. */
  values: Map<string, unknown>;
}

/** One request and its result. */
export interface Review {
  /** The request's own id, or a string's key. */
  id?: string | undefined;
  /** Its line in a batch or a catalogue. */
  line?: number | undefined;
  outcome: "passed" | "failed" | "refused";
  /** The job's verdict or score, or why the request was refused. */
  summary?: string;
  documents: Document[];
  items: Item[];
  /** Its items are only its faults, so having none does not mean that nothing was checked. */
  listsOnlyFaults?: boolean;
  correction?: Correction | undefined;
  notes: string[];
  usage?: Usage | undefined;
}

export function needsAttention({ status, codes }: Item): boolean {
  return status !== "supported" || codes.length > 0;
}

export function isEmpty({ outcome, items, listsOnlyFaults }: Review): boolean {
  return outcome !== "refused" && items.length === 0 && !listsOnlyFaults;
}

/** The job's notes, after any tier that failed: that leaves items open, which a reader could take for a finding. */
export function notesOn(review: Review): string[] {
  const failures = Object.entries({ model: review.usage?.nli_failure, judge: review.usage?.judge_failure });
  return [
    ...(isEmpty(review) ? ["The input has no statement or value to check."] : []),
    ...failures.flatMap(([tier, cause]) => (cause ? `The ${tier} failed: ${cause.replaceAll("_", " ")}.` : [])),
    ...review.notes,
  ];
}

function rank(item: Item): number {
  return RANKS[item.status] - (item.status === "supported" && needsAttention(item) ? 1 : 0);
}

/** Items of one rank keep their order. */
export function worstItemsFirst(items: Item[]): Item[] {
  return items.toSorted((a, b) => rank(a) - rank(b));
}

/** By outcome, then by the worst item, then by how many need attention. */
export function worstReviewsFirst(reviews: Review[]): Review[] {
  return reviews
    .map((review) => ({
      review,
      outcome: ["refused", "failed", "passed"].indexOf(review.outcome),
      worst: review.items.reduce((least, item) => Math.min(least, rank(item)), RANKS.supported),
      count: review.items.filter(needsAttention).length,
    }))
    .sort((a, b) => a.outcome - b.outcome || a.worst - b.worst || b.count - a.count)
    .map(({ review }) => review);
}
