// `veracade/ai-sdk`: middleware for the Vercel AI SDK, and its models as the judge.
import { generateText, jsonSchema, type LanguageModel, type LanguageModelMiddleware, Output } from "ai";
import { VeracadeError } from "../../error.js";
import type { JudgeFunction } from "../../judge/option.js";
import type { Verifier } from "../../verifier.js";
import { type GateEvidence, type GateOptions, type GatePolicy, validateGateOptions } from "../gate.js";
import { conversation } from "./evidence.js";
import { generate } from "./generate.js";
import { gateParts } from "./stream.js";
import type { Params } from "./types.js";

type Passages = GateEvidence["passages"];

/** The conversation's tool results are evidence too, as are a call's `providerOptions.veracade.passages`. */
export interface MiddlewareOptions extends GatePolicy {
  /** The evidence, or a function that finds it for each call. */
  passages?: Passages | ((params: Params) => Passages | PromiseLike<Passages>);
  /** How often `generateText` may ask again after an answer fails. The default is 2. */
  max_retries?: number;
  /** What it asks again for: any claim that is not grounded (`doubtful`, the default), or only a rejected answer. */
  retry_on?: "doubtful" | "refuted";
  /** Whether an answer from `generateText` must cite its passages. The default is false. */
  require_citations?: boolean;
}

/** Verifies and regenerates whole answers, and gates streamed ones. Findings are in `providerMetadata.veracade`. */
export function verificationMiddleware(verifier: Verifier, options: MiddlewareOptions = {}): LanguageModelMiddleware {
  const { passages, max_retries = 2, retry_on = "doubtful", require_citations = false, ...policy } = options;
  validateGateOptions(policy);
  if (!Number.isInteger(max_retries) || max_retries < 0) {
    throw new VeracadeError("invalid_option", "max_retries: expected a whole number, 0 or more");
  }
  if (retry_on !== "doubtful" && retry_on !== "refuted") {
    throw new VeracadeError("invalid_option", "retry_on: expected doubtful, refuted");
  }

  async function gateOptions(params: Params): Promise<GateOptions> {
    const own = typeof passages === "function" ? await passages(params) : passages;
    const all = [own ?? [], params.providerOptions?.veracade?.passages ?? []].flat() as NonNullable<Passages>;
    return { ...policy, messages: conversation(params.prompt), passages: all, signal: params.abortSignal };
  }

  return {
    specificationVersion: "v4",
    async wrapGenerate(call) {
      if (wantsJson(call.params)) return call.doGenerate();
      return generate(call, {
        verifier,
        gate: await gateOptions(call.params),
        max_retries,
        retry_on,
        require_citations,
      });
    },
    async wrapStream({ doStream, params }) {
      if (wantsJson(params)) return doStream();
      const gate = gateParts(verifier, await gateOptions(params));
      const result = await doStream();
      return { ...result, stream: result.stream.pipeThrough(gate) };
    },
  };
}

/** Holding back a "sentence" of JSON would break it. `verifyExtraction` is the check for that. */
function wantsJson({ responseFormat }: Params): boolean {
  return responseFormat?.type === "json";
}

/** Any model of the SDK as Tier 3: `createVerifier({judge: modelJudge(model)})`. The SDK does the retrying. */
export function modelJudge(model: LanguageModel): JudgeFunction {
  return async ({ system, prompt, schema, max_output_tokens, signal }) => {
    // The SDK asks for the schema but leaves the reply unparsed: the verifier also reads fenced and partial lists.
    const { responseFormat } = Output.object({ schema: jsonSchema(schema) });
    const output = { ...Output.text(), responseFormat };
    const { text, finishReason, usage } = await generateText({
      model,
      system,
      prompt,
      output,
      // Version 5 of the SDK knows it only by this name.
      ...{ experimental_output: output },
      maxOutputTokens: max_output_tokens,
      abortSignal: signal,
    });
    if (finishReason !== "stop") throw new Error(`the model did not finish (${finishReason})`);
    return { text, usage: { input: usage.inputTokens ?? 0, output: usage.outputTokens ?? 0 } };
  };
}
