// The requests and results of the jobs that check against a source, as reviews.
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
  Fault,
} from "../generated/types.js";
import { documentOf, pointerStep, Sources, spanAt, spanOfValue } from "./documents.js";
import type { Item, Review, Slip, Span } from "./review.js";

type Decision = Pick<ClaimResult, "status" | "tier" | "reason" | "evidence" | "faults" | "derivation">;

export function outcomeOf(passed: boolean): Review["outcome"] {
  return passed ? "passed" : "failed";
}

/** `locate` says where a fault's words are. */
function itemOf(
  label: string,
  { status, tier, reason, evidence, faults = [], derivation }: Decision,
  sources: Sources,
  locate?: (fault: Fault) => Pick<Slip, "inLabel" | "span">,
): Item {
  return {
    label,
    status,
    tier,
    reason,
    codes: faults.map(({ code }) => code),
    advice: [],
    slips: faults.map((fault) => ({ claimed: fault.text, actual: fault.actual ?? undefined, ...locate?.(fault) })),
    working: derivation ?? undefined,
    evidence: evidence.map((piece) => sources.quote(piece)),
  };
}

/** A named value. The value is wrong as a whole, if the evidence has another. */
function valueItem(name: string, field: Decision & { value: unknown }, sources: Sources, claim?: Span): Item {
  const value = JSON.stringify(field.value);
  const label = `${name} = ${value}`;
  const wrong = { inLabel: { start: label.length - value.length, end: label.length }, span: claim };
  return { ...itemOf(label, field, sources, ({ actual }) => (actual ? wrong : {})), claim };
}

/** A fault's place in a claim that starts at `offset`, unless it lies outside. */
function placeInClaim({ start, end }: Fault, claim: string, offset = 0): Slip["inLabel"] {
  if (typeof start !== "number" || typeof end !== "number") return undefined;
  return start >= offset && end <= offset + claim.length ? { start: start - offset, end: end - offset } : undefined;
}

/** One note, or none if there is nothing to list. */
function listed(heading: string, entries: string[], separator: string): string[] {
  return entries.length > 0 ? [`${heading}: ${entries.join(separator)}`] : [];
}

export function reviewEntities(request: EntitiesRequest, { passed, entities, usage }: EntitiesResult): Review {
  const sources = Sources.ofSource(request.source, entities);
  const data = documentOf("Extracted entities", "/entities", request.entities);
  const items = entities.flatMap((entity, index) => [
    {
      ...itemOf(entity.name, entity, sources),
      claim: spanOfValue(data, `/${index}/name`) ?? spanOfValue(data, `/${index}`),
    },
    ...entity.properties.map((property) => {
      const claim = spanOfValue(data, `/${index}/properties${pointerStep(property.key)}`);
      return valueItem(`${entity.name}: ${property.key}`, property, sources, claim);
    }),
  ]);
  return { outcome: outcomeOf(passed), documents: [...sources.documents, data], items, notes: [], usage };
}

export function reviewExtraction(request: ExtractionRequest, result: ExtractionResult): Review {
  const { passed, fields, omissions, inconsistencies = [], usage } = result;
  const sources = Sources.ofSource(request.source, fields);
  const data = documentOf("Extracted data", "/data", request.data);
  const checked = fields.map((field) => valueItem(field.path, field, sources, spanOfValue(data, field.path)));
  const omitted = omissions.map(({ path, ...rest }) => ({
    ...itemOf(path || "(the data)", { ...rest, status: "unsupported", tier: 1 }, sources),
    verdict: "omitted",
  }));
  const inconsistent = inconsistencies.map(({ path, reason }) => ({
    ...itemOf(path || "(the data)", { reason, evidence: [], status: "uncertain", tier: 1 }, sources),
    verdict: "does not add up",
  }));
  const mended = fields.filter(({ suggested }) => suggested !== undefined);
  const correction = {
    text: mended.map(({ path, suggested }) => `${path} = ${JSON.stringify(suggested)}`).join("\n"),
    values: new Map(mended.map(({ path, suggested }) => [data.pointer + path, suggested])),
  };
  return {
    outcome: outcomeOf(passed),
    documents: [...sources.documents, data],
    items: [...checked, ...omitted, ...inconsistent],
    correction: mended.length > 0 ? correction : undefined,
    notes: [],
    usage,
  };
}

export function reviewClaims(request: ClaimsRequest, { passed, claims, usage }: ClaimsResult): Review {
  const sources = Sources.ofSource(request.source, claims);
  const items = claims.map((claim) =>
    itemOf(claim.text, claim, sources, (fault) => ({ inLabel: placeInClaim(fault, claim.text) })),
  );
  return { outcome: outcomeOf(passed), documents: sources.documents, items, notes: [], usage };
}

export function reviewAnswer(request: AnswerRequest, result: AnswerResult): Review {
  const { corrected_answer, unread_evidence = [], skipped = [] } = result;
  const sources = Sources.ofPassages("/passages", request.passages ?? [], request.messages ?? []);
  const question = request.question ? [documentOf("Question", "/question", request.question)] : [];
  const answer = documentOf("Answer", "/answer", request.answer);
  const items = result.claims.map((claim, index): Item => {
    const item = itemOf(claim.text, claim, sources, (fault) => ({
      inLabel: placeInClaim(fault, claim.text, claim.start),
      span: spanAt(answer, fault),
    }));
    const citations = result.citation_issues.filter(({ claim_index }) => claim_index === index);
    const notes = result.revision_notes.filter((note) => note.claim === claim.text);
    const isMiscited = claim.status === "supported" && citations.length > 0;
    return {
      ...item,
      verdict: isMiscited ? "citation at fault" : claim.grounding.replace("_", " "),
      codes: [...item.codes, ...citations.map(({ kind }) => `citation_${kind}`)],
      advice: [...new Set(notes.map(({ suggestion }) => suggestion))],
      claim: spanAt(answer, claim),
    };
  });
  const passedOver = skipped
    .filter(({ kind }) => kind !== "code")
    .map(({ start, end }) => `“${answer.text.slice(start, end)}”`);
  return {
    outcome: outcomeOf(result.passed),
    summary: `${result.verdict}, risk ${result.hallucination_risk}`,
    documents: [...question, answer, ...sources.documents],
    items,
    correction: corrected_answer
      ? { text: corrected_answer, values: new Map([[answer.pointer, corrected_answer]]) }
      : undefined,
    notes: [
      ...listed("Not read as evidence", unread_evidence, ", "),
      ...listed("Not checked, as it was taken for no claim", passedOver, " "),
      ...listed("Rejected", result.rejection_reasons, "; "),
      ...listed("For a person to review", result.human_review.reasons, "; "),
    ],
    usage: result.usage,
  };
}
