import type { RequestOf, ResultOf } from "../../verifier.js";
import { jobCommand } from "../job.js";

export const answer = jobCommand<RequestOf<"answer">, ResultOf<"answer">>({
  summary: "Check an answer and its citations against its passages",
  examples: ["veracade answer request.json"],
  verify: (verifier, request, options) => verifier.verifyAnswer(request, options),
  passed: (result) => result.passed,
  render: (result, terminal) => terminal.line(JSON.stringify(result)),
});
