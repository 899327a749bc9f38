# The JSON Schema of verification.yaml: the result of verifyAnswer, and the query's id.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
required:
  [query_id, passed, verdict, rejection_reasons, hallucination_risk, confidence, confidence_factors, claims,
   skipped, citation_issues, revision_notes, human_review, usage]
properties:
  query_id: { type: string }
  passed: { type: boolean }
  verdict: { enum: [pass, revise, reject] }
  rejection_reasons: { $ref: "#/$defs/strings" }
  hallucination_risk: { enum: [none, low, medium, high] }
  confidence: { $ref: "#/$defs/score" }
  confidence_factors:
    type: object
    required: [grounding, relevance, completeness, consistency]
    additionalProperties: { $ref: "#/$defs/score" }
  claims:
    type: array
    items:
      type: object
      required: [text, start, end, statement, grounding, status, tier, support, citations, reason, evidence]
      properties:
        text: { type: string }
        start: { type: integer }
        end: { type: integer }
        statement: { type: string }
        grounding: { enum: [grounded, partially_grounded, ungrounded, contradicted, unchecked] }
        status: { enum: [supported, uncertain, unsupported, contradicted, unchecked] }
        tier: { enum: [1, 2, 3, null] }
        support: { $ref: "#/$defs/score" }
        citations: { $ref: "#/$defs/strings" }
        reason: { type: string }
        evidence:
          type: array
          items:
            type: object
            required: [start, end, text, source_id]
            properties:
              start: { type: integer }
              end: { type: integer }
              text: { type: string }
              source_id: { type: string }
  skipped:
    type: array
    items:
      type: object
      required: [start, end, kind]
  corrected_answer: { type: string }
  citation_issues:
    type: array
    items:
      type: object
      required: [kind, claim, claim_index, supported_by]
      properties:
        kind: { enum: [missing, unknown, unsupporting] }
        claim: { type: string }
        claim_index: { type: integer }
        source_id: { type: string }
        supported_by: { $ref: "#/$defs/strings" }
  revision_notes:
    type: array
    items:
      type: object
      required: [claim, issue, suggestion]
      additionalProperties: { type: string }
  human_review:
    type: object
    required: [required, reasons]
    properties:
      required: { type: boolean }
      reasons: { $ref: "#/$defs/strings" }
  usage:
    type: object
    required: [nli_calls, judge_calls]
$defs:
  score: { type: number, minimum: 0, maximum: 1 }
  strings: { type: array, items: { type: string } }
