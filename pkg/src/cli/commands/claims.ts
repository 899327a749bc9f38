import type { RequestOf, ResultOf } from "../../verifier.js";
import { jobCommand } from "../job.js";

export const claims = jobCommand<RequestOf<"claims">, ResultOf<"claims">>({
  summary: "Check claims against a source",
  examples: ["veracade claims request.json"],
  verify: (verifier, request, options) => verifier.verifyClaims(request, options),
  passed: (result) => result.passed,
  render: (result, terminal) => terminal.line(JSON.stringify(result)),
});
