import type { RequestOf, ResultOf } from "../../verifier.js";
import { jobCommand } from "../job.js";

export const extraction = jobCommand<RequestOf<"extraction">, ResultOf<"extraction">>({
  summary: "Check every field of extracted JSON against a source",
  examples: ["veracade extraction request.json"],
  verify: (verifier, request, options) => verifier.verifyExtraction(request, options),
  passed: (result) => result.passed,
  render: (result, terminal) => terminal.line(JSON.stringify(result)),
});
