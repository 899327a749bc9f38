import type { Prediction, PredictRequest } from "../../model/model.js";
import { jobCommand } from "../job.js";
import { styled } from "../terminal.js";

const BAR_WIDTH = 30;

export const predict = jobCommand<PredictRequest, Prediction>({
  summary: "Print the model's probabilities for a premise and a hypothesis",
  details: "A request has premise and hypothesis.",
  examples: [`echo '{"premise": "Ada wrote the notes.", "hypothesis": "Ada wrote something."}' | veracade predict`],
  verify: (verifier, request, options) => verifier.predict(request, options),
  passed: () => true,
  render(result, terminal) {
    const rows = (["entailment", "contradiction", "neutral"] as const).map((label) => [
      label,
      result[label].toFixed(4),
      styled("cyan", "█".repeat(Math.round(result[label] * BAR_WIDTH))),
    ]);
    const note = terminal.line(styled("yellow", "The end of the premise did not fit and was not read."));
    return [terminal.table([], rows), ...(result.truncated ? [note] : [])].join("\n");
  },
});
