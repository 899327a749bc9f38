// Each job's request and result as a review.
import type {
  AnswerRequest,
  AnswerResult,
  ClaimResult,
  ClaimsRequest,
  ClaimsResult,
  EntitiesRequest,
  EntitiesResult,
  ExtractionRequest,
  ExtractionResult,
  FactsRequest,
  FactsResult,
  Usage,
} from "../generated/types.js";
import { documentOf, Sources, spanAt, spanOfValue } from "./documents.js";
import type { Document, Item, Review } from "./review.js";

type Decision = Pick<ClaimResult, "status" | "tier" | "reason" | "evidence" | "faults">;

export function outcomeOf(passed: boolean): Review["outcome"] {
  return passed ? "passed" : "failed";
}

/** A tier that failed leaves items open, which the reader should not take for a finding. */
export function usageNotes({ nli_failure, judge_failure }: Usage): string[] {
  return [
    ...(nli_failure ? [`The model failed: ${nli_failure}`] : []),
    ...(judge_failure ? [`The judge failed: ${judge_failure}`] : []),
  ];
}

function itemOf(label: string, { status, tier, reason, evidence, faults = [] }: Decision, sources: Sources): Item {
  return {
    label,
    status,
    tier,
    reason,
    codes: faults.map(({ code }) => code),
    advice: faults.flatMap(({ text, actual }) => (actual ? [`It says “${text}”; the evidence has “${actual}”.`] : [])),
    claimed: [],
    evidence: evidence.map((piece) => sources.quote(piece)),
  };
}

export function reviewEntities(request: EntitiesRequest, { passed, entities, usage }: EntitiesResult): Review {
  const sources = Sources.ofSource(request.source, entities);
  const items = entities.flatMap((entity) => [
    itemOf(entity.name, entity, sources),
    ...entity.properties.map((property) =>
      itemOf(`${entity.name}: ${property.key} = ${JSON.stringify(property.value)}`, property, sources),
    ),
  ]);
  return { outcome: outcomeOf(passed), documents: sources.documents, items, notes: usageNotes(usage) };
}

export function reviewExtraction(request: ExtractionRequest, result: ExtractionResult): Review {
  const { passed, fields, omissions, inconsistencies = [], usage } = result;
  const sources = Sources.ofSource(request.source, fields);
  const data = documentOf("Extracted data", request.data);
  const checked = fields.map((field): Item => {
    const item = itemOf(`${field.path} = ${JSON.stringify(field.value)}`, field, sources);
    const value = spanOfValue(data, field.path);
    const advice = field.suggested === undefined ? item.advice : [`Suggested: ${JSON.stringify(field.suggested)}`];
    return { ...item, advice, claimed: value ? [value] : [] };
  });
  const omitted = omissions.map(({ path, ...rest }) => ({
    ...itemOf(path || "(the data)", { ...rest, status: "unsupported", tier: 1 }, sources),
    verdict: "omitted",
  }));
  const inconsistent = inconsistencies.map(({ path, reason }) => ({
    ...itemOf(path || "(the data)", { reason, evidence: [], status: "uncertain", tier: 1 }, sources),
    verdict: "does not add up",
  }));
  return {
    outcome: outcomeOf(passed),
    documents: [data, ...sources.documents],
    items: [...checked, ...omitted, ...inconsistent],
    notes: usageNotes(usage),
  };
}

export function reviewClaims(request: ClaimsRequest, { passed, claims, usage }: ClaimsResult): Review {
  const sources = Sources.ofSource(request.source, claims);
  const items = claims.map((claim) => itemOf(claim.text, claim, sources));
  return { outcome: outcomeOf(passed), documents: sources.documents, items, notes: usageNotes(usage) };
}

export function reviewAnswer(request: AnswerRequest, result: AnswerResult): Review {
  const sources = Sources.ofPassages(request.passages ?? [], request.messages ?? []);
  const answer = documentOf("Answer", request.answer);
  const items = result.claims.map((claim, index): Item => {
    const item = itemOf(claim.text, claim, sources);
    const wrong = (claim.faults ?? []).flatMap((fault) => spanAt(answer, fault));
    const citations = result.citation_issues.filter(({ claim_index }) => claim_index === index);
    const notes = result.revision_notes.filter((note) => note.claim === claim.text);
    return {
      ...item,
      verdict:
        claim.grounding.replace("_", " ") +
        (claim.status === "supported" && citations.length > 0 ? ", citation at fault" : ""),
      codes: [...item.codes, ...citations.map(({ kind }) => `citation_${kind}`)],
      advice: [...item.advice, ...new Set(notes.map(({ suggestion }) => suggestion))],
      claimed: wrong.length > 0 ? wrong : spanAt(answer, claim),
    };
  });
  return {
    outcome: outcomeOf(result.passed),
    summary: `${result.verdict}, risk ${result.hallucination_risk}`,
    documents: [...(request.question ? [documentOf("Question", request.question)] : []), answer, ...sources.documents],
    items,
    notes: [
      ...result.rejection_reasons.map((reason) => `Rejected: ${reason}`),
      ...result.human_review.reasons.map((reason) => `For a person to review: ${reason}`),
      ...usageNotes(result.usage),
    ],
  };
}

export function reviewFacts(request: FactsRequest, result: FactsResult): Review {
  const record = documentOf("Record", request.record);
  const texts = new Map<string, Document>();
  for (const [field, text] of Object.entries({ text: request.text, ...request.signal })) {
    if (typeof text === "string") texts.set(field, documentOf(field === "text" ? "Text" : field, text));
  }
  const stated = (statement: {
    field: string;
    text: string;
    path?: string;
    start?: number | null;
    end?: number | null;
  }) => {
    const { field, text, path } = statement;
    const [document, span] = [texts.get(field), spanOfValue(record, path)];
    return {
      label: field === "text" ? text : `${field}: ${text}`,
      codes: [],
      advice: [],
      claimed: document ? spanAt(document, statement) : [],
      evidence: span ? [{ text: record.text.slice(span.start, span.end), from: path, span }] : [],
    };
  };
  const wrong = result.findings.map(
    (found): Item => ({
      ...stated(found),
      status: "contradicted",
      tier: found.tier,
      reason: found.message,
      codes: [found.code],
    }),
  );
  const open = result.unchecked.map((left): Item => ({ ...stated(left), status: "unchecked", reason: left.reason }));
  const right = result.checked
    .filter(({ agrees }) => agrees)
    .map(
      (found): Item => ({
        ...stated(found),
        status: "supported",
        tier: found.tier,
        reason: found.derivation ?? "it agrees with the record",
      }),
    );
  return {
    outcome: outcomeOf(result.passed),
    documents: [...texts.values(), record],
    items: [...wrong, ...open, ...right],
    notes: [...(result.corrected_text ? [`Corrected: ${result.corrected_text}`] : []), ...usageNotes(result.usage)],
  };
}
