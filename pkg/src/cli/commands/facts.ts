import type { RequestOf, ResultOf } from "../../verifier.js";
import { jobCommand } from "../job.js";

export const facts = jobCommand<RequestOf<"facts">, ResultOf<"facts">>({
  summary: "Check generated text against a record of data",
  examples: ["veracade facts request.json"],
  verify: (verifier, request, options) => verifier.verifyFacts(request, options),
  passed: (result) => result.passed,
  render: (result, terminal) => terminal.line(JSON.stringify(result)),
});
