// Reads the forms of the `judge` option that JSON cannot carry into wasm.
import { messageOf, VeracadeError } from "../error.js";
import type { JudgeOptions, JudgeProvider, JudgeTokens, Question, Ruling } from "../generated/types.js";
import { isRecord } from "../json.js";

const PROVIDERS = ["gemini", "openai", "openai-compatible", "openai_compatible", "anthropic", "veracade"];

/** One batch for your own judge: a ready prompt for any model, and the same claims as plain data. */
export interface JudgeCall {
  /** The system message. */
  system: string;
  /** The user message. */
  prompt: string;
  /** The JSON Schema of the reply. */
  schema: Record<string, unknown>;
  max_output_tokens: number;
  claims: (Question & { id: number })[];
  /** Fires on a timeout or an abort. */
  signal: AbortSignal;
}

/** A verdict names its claim by `id`. A list with one verdict for each claim, in order, needs no ids. */
export type JudgeVerdict = Pick<Ruling, "verdict"> & Partial<Ruling> & { id?: number };

/** The model's text, or the verdicts themselves. */
export type JudgeAnswer =
  string | JudgeVerdict[] | (({ text: string } | { verdicts: JudgeVerdict[] }) & { usage?: JudgeTokens });

/** Your own judge. If it throws, its claims stay uncertain and the message goes into their reasons. */
export type JudgeFunction = (call: JudgeCall) => JudgeAnswer | PromiseLike<JudgeAnswer>;

/** Tier 3: a provider with its settings, or your own function. */
export type JudgeOption =
  (Omit<JudgeOptions, "provider"> & { provider?: JudgeProvider | JudgeFunction }) | JudgeFunction | false | null;

/** What Rust reads, and the function if there is one. Both are absent when there is no judge. */
export interface JudgeChoice {
  settings?: object;
  judgeFunction?: JudgeFunction;
}

export function chooseJudge(judge: unknown): JudgeChoice {
  if (judge === undefined || judge === null || judge === false) return {};
  const settings = typeof judge === "function" ? { provider: judge } : judge;
  // Rust's own messages would quote the value, which may be a key.
  if (!isRecord(settings))
    throw new VeracadeError("invalid_option", "judge: expected {provider, api_key} or a function");
  if (settings.provider === "function")
    throw new VeracadeError("invalid_option", "judge.provider: pass the function itself");
  if (typeof settings.provider !== "function") {
    if (PROVIDERS.includes(String(settings.provider ?? "gemini"))) return { settings };
    throw new VeracadeError(
      "invalid_option",
      "judge.provider: expected gemini, openai, anthropic, veracade or a function",
    );
  }
  return { settings: { ...settings, provider: "function" }, judgeFunction: settings.provider as JudgeFunction };
}

/** Calls the function for wasm: JSON text in and out, and a string on failure. */
export async function callJudge(
  judge: JudgeFunction | undefined,
  argument: string,
  signal: AbortSignal,
): Promise<string> {
  try {
    return JSON.stringify((await judge?.({ ...JSON.parse(argument), signal })) ?? null);
  } catch (error) {
    return Promise.reject(messageOf(error));
  }
}
