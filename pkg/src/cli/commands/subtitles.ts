import type { RequestOf, ResultOf } from "../../verifier.js";
import { jobCommand } from "../job.js";

export const subtitles = jobCommand<RequestOf<"subtitles">, ResultOf<"subtitles">>({
  summary: "Check SRT or WebVTT subtitles",
  examples: ["veracade subtitles request.json"],
  verify: (verifier, request, options) => verifier.verifySubtitles(request, options),
  passed: (result) => result.notes.passed,
  render: (result, terminal) => terminal.line(JSON.stringify(result)),
});
