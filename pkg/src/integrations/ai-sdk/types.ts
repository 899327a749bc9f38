// The SDK's model-level types, which `ai` does not export by name.
import type { LanguageModelMiddleware } from "ai";

type WrapGenerate = NonNullable<LanguageModelMiddleware["wrapGenerate"]>;
type WrapStream = NonNullable<LanguageModelMiddleware["wrapStream"]>;

export type GenerateCall = Parameters<WrapGenerate>[0];
export type Params = GenerateCall["params"];
export type Generated = Awaited<ReturnType<WrapGenerate>>;
export type StreamPart = Awaited<ReturnType<WrapStream>>["stream"] extends ReadableStream<infer Part> ? Part : never;
export type Metadata = NonNullable<Generated["providerMetadata"]>;

/** Why an answer ends when the gate stopped it or left nothing of it. */
export const FILTERED: Generated["finishReason"] = { unified: "content-filter", raw: "veracade" };

/** The same in the form of the SDK in use: version 5 has a plain string. */
export function filtered(own: Generated["finishReason"]): Generated["finishReason"] {
  return typeof own === "string" ? (FILTERED.unified as never) : FILTERED;
}

/** Adds what Veracade found to the provider's own metadata. */
export function withFindings(metadata: Metadata | undefined, findings: object): Metadata {
  return { ...metadata, veracade: findings as Metadata[string] };
}
