// Generated text and its record, as a review.
import type { FactFinding, FactsRequest, FactsResult } from "../generated/types.js";
import { documentOf, spanAt, spanOfValue } from "./documents.js";
import { outcomeOf } from "./jobs.js";
import type { Correction, Document, Item, Review, Span } from "./review.js";

type Statement = Pick<FactFinding, "field" | "text" | "start" | "end"> & { path?: string };

export function reviewFacts(request: FactsRequest, result: FactsResult): Review {
  const record = documentOf("Record", "/record", request.record);
  const texts = new Map<string, Document>();
  if (typeof request.text === "string") texts.set("text", documentOf("Text", "/text", request.text));
  for (const [field, text] of Object.entries(request.signal ?? {})) {
    if (typeof text === "string") texts.set(field, documentOf(field, `/signal/${field}`, text));
  }
  const stated = (statement: Statement) => {
    const { field, text, path } = statement;
    const span = spanOfValue(record, path);
    return {
      label: field === "text" ? text : `${field}: ${text}`,
      codes: [],
      advice: [],
      slips: [],
      claim: spanAt(texts.get(field), statement),
      evidence: span ? [{ text: wordsOf(span), from: path, span }] : [],
    };
  };
  const wrong = result.findings.map((found): Item => {
    const { text, tier, message, code } = found;
    const item = stated(found);
    const inLabel = { start: item.label.length - text.length, end: item.label.length };
    const slips = [{ claimed: text, actual: actualOf(found), inLabel, span: item.claim }];
    return { ...item, status: "contradicted", tier, reason: message, codes: [code], slips };
  });
  const open = result.unchecked.map((left): Item => ({ ...stated(left), status: "unchecked", reason: left.reason }));
  const right = result.checked
    .filter(({ agrees }) => agrees)
    .map(
      (found): Item => ({
        ...stated(found),
        status: "supported",
        tier: found.tier,
        reason: "it agrees with the record",
        working: found.derivation ?? undefined,
      }),
    );
  return {
    outcome: outcomeOf(result.passed),
    documents: [...texts.values(), record],
    items: [...wrong, ...open, ...right],
    correction: correctionOf(texts, result),
    // With findings, the issues only repeat them.
    notes: wrong.length === 0 ? result.issues : [],
    usage: result.usage,
  };
}

/** A string loses JSON's quotation marks and escapes, as a quote gets its own. */
function wordsOf({ document, start, end }: Span): string {
  const json = document.text.slice(start, end);
  return json.startsWith('"') ? JSON.parse(json) : json;
}

/** A limit that was passed is not what the record holds, and a bare true or false says nothing beside words. */
function actualOf({ code, actual }: FactFinding): string | undefined {
  if (actual === null || typeof actual === "boolean" || code === "implausible_stat") return undefined;
  return typeof actual === "string" ? actual : JSON.stringify(actual);
}

function correctionOf(texts: Map<string, Document>, result: FactsResult): Correction | undefined {
  const corrected: Record<string, unknown> = { ...result.corrected_signal, text: result.corrected_text };
  const changed = [...texts].filter(([field, { text }]) => corrected[field] && corrected[field] !== text);
  if (changed.length === 0) return undefined;
  return {
    text: changed.map(([field]) => (field === "text" ? corrected.text : `${field}: ${corrected[field]}`)).join("\n"),
    values: new Map(changed.map(([field, { pointer }]) => [pointer, corrected[field]])),
  };
}
