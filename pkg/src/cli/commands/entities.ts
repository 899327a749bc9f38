import { reviewEntities } from "../../review/jobs.js";
import type { RequestOf, ResultOf } from "../../verifier.js";
import { type DecisionRow, decisionTable, summaryLine } from "../decisions.js";
import { jobCommand } from "../job.js";
import { styled } from "../terminal.js";

export const entities = jobCommand<RequestOf<"entities">, ResultOf<"entities">>({
  summary: "Check extracted entities and their properties against a source",
  details: "A request has source, and entities: [{name, type?, properties?}].",
  examples: ["veracade entities request.json", "veracade entities request.yaml --no-nli --format json"],
  verify: (verifier, request, options) => verifier.verifyEntities(request, options),
  passed: (result) => result.passed,
  review: reviewEntities,
  render(result, terminal) {
    const rows = result.entities.flatMap((entity): DecisionRow[] => [
      { ...entity, item: styled("bold", entity.name) },
      ...entity.properties.map((property) => ({
        ...property,
        item: `  ${property.key}: ${JSON.stringify(property.value)}`,
      })),
    ]);
    return `${decisionTable(terminal, "Entity", rows)}\n\n${summaryLine(terminal, result.passed, rows, result.usage)}`;
  },
});
