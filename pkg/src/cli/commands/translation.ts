import type { RequestOf, ResultOf } from "../../verifier.js";
import { jobCommand } from "../job.js";

export const translation = jobCommand<RequestOf<"translation">, ResultOf<"translation">>({
  summary: "Check a translation against its source text",
  examples: ["veracade translation request.json"],
  verify: (verifier, request, options) => verifier.verifyTranslation(request, options),
  passed: (result) => result.notes.passed,
  render: (result, terminal) => terminal.line(JSON.stringify(result)),
});
