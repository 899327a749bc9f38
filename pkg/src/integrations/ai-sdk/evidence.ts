// The SDK's prompt and tool results as the `messages` of `verifyAnswer`.
import type { GateEvidence } from "../gate.js";
import type { Generated, Params, StreamPart } from "./types.js";

type Messages = NonNullable<GateEvidence["messages"]>;

/** Files are left out, as they are large and are not read. */
const EVIDENCE_PARTS = ["text", "tool-call", "tool-result"];

/** The conversation so far. */
export function conversation(prompt: Params["prompt"]): Messages {
  return prompt.map(({ role, content }) => ({
    role,
    content: typeof content === "string" ? content : content.filter(({ type }) => EVIDENCE_PARTS.includes(type)),
  }));
}

/** The results of tools that the provider ran itself, such as a web search. */
export function providerToolResults(parts: (Generated["content"][number] | StreamPart)[]): Messages {
  const results = parts.filter((part) => part.type === "tool-result" && !part.preliminary);
  return results.map((result) => ({ role: "tool", content: [result] }));
}
