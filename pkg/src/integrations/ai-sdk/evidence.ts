// The SDK's prompt and tool results as the `messages` of `verifyAnswer`.
import { isRecord } from "../../json.js";
import type { GateEvidence } from "../gate.js";
import type { Generated, Params, StreamPart } from "./types.js";

type Messages = NonNullable<GateEvidence["messages"]>;
type Part = Generated["content"][number] | StreamPart;

/** Files are left out, as they are large and are not read. */
const EVIDENCE_PARTS = ["text", "tool-call", "tool-result"];

/** The conversation so far. */
export function conversation(prompt: Params["prompt"]): Messages {
  return prompt.map(({ role, content }) => ({
    role,
    content: typeof content === "string" ? content : content.filter(({ type }) => EVIDENCE_PARTS.includes(type)),
  }));
}

/** What the provider's own tools found: their results, and the text that it cites from them. */
export function providerEvidence(parts: Part[]): Messages {
  const results = parts.filter((part) => part.type === "tool-result" && !part.preliminary);
  const citations = parts.flatMap(citedTexts).map((citedText) => ({ citedText }));
  return [
    ...results.map((result) => ({ role: "tool", content: [result] })),
    ...(citations.length > 0 ? [{ role: "assistant", content: [{ type: "text", text: "", citations }] }] : []),
  ];
}

/** Whether the provider searched the web, which gives addresses but not what the pages say. */
export function isWebSearch(part: Part): boolean {
  return part.type === "tool-result" ? /web_?search|google_?search/i.test(part.toolName) : part.type === "source";
}

/** The words of a page that a source or a block of text quotes, under any provider's name. */
export function citedTexts(part: Part): string[] {
  const ofProviders = Object.values(("providerMetadata" in part && part.providerMetadata) || {});
  const citations = ofProviders
    .flatMap((metadata): unknown[] => [metadata, metadata?.citations].flat())
    .filter(isRecord);
  return citations
    .map((citation) => citation.citedText ?? citation.cited_text)
    .filter((text) => typeof text === "string");
}
