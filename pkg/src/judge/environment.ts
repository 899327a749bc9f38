// The judge of the CLI and the Worker: the config, overridden by the environment, overridden by flags.
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";

/** Environment variables, or a Worker's `env`. */
export type Environment = Readonly<Record<string, unknown>>;

/** The settings that a flag or a variable can give. */
export type JudgeOverrides = { [Name in "provider" | "model" | "url" | "api_key"]?: string | undefined };

const DEFAULT_PROVIDER = "gemini";
const OFF = ["off", "none", "false"];
const PROVIDER_KEYS = new Map([
  ["gemini", ["GEMINI_API_KEY", "GOOGLE_API_KEY"]],
  ["openai", ["OPENAI_API_KEY"]],
  ["anthropic", ["ANTHROPIC_API_KEY"]],
  ["veracade", ["VERACADE_API_TOKEN"]],
]);

/** A variable's value; an empty one counts as unset. */
export function variable(env: Environment, name: string): string | undefined {
  return String(env[name] ?? "").trim() || undefined;
}

/** The `judge` option. Only naming a provider turns it on: a key that happens to be in the environment does not. */
export function resolveJudge(configured: unknown, env: Environment, flags: JudgeOverrides = {}): unknown {
  const config = typeof configured === "string" ? { provider: configured } : configured;
  if (config && !isRecord(config)) return config;
  const own = isRecord(config) ? config : undefined;
  const ownProvider = own && (own.provider ?? DEFAULT_PROVIDER);
  const provider = flags.provider ?? variable(env, "VERACADE_JUDGE") ?? ownProvider;
  if (provider === undefined || OFF.includes(String(provider))) return undefined;

  // One provider's key, address and model must not follow the judge to another.
  const { api_key, url, base_url, model, headers, ...limits } = own ?? {};
  const kept: Record<string, unknown> =
    provider === ownProvider ? { api_key, url: url ?? base_url, model, headers } : {};
  const keyVariables = PROVIDER_KEYS.get(String(provider)) ?? [];
  const judge = {
    ...limits,
    provider,
    headers: kept.headers,
    model: flags.model ?? variable(env, "VERACADE_JUDGE_MODEL") ?? kept.model,
    url: flags.url ?? variable(env, "VERACADE_JUDGE_URL") ?? kept.url,
    api_key:
      flags.api_key ??
      variable(env, "VERACADE_JUDGE_API_KEY") ??
      kept.api_key ??
      keyVariables.map((name) => variable(env, name)).find(Boolean),
  };
  if (!judge.api_key && !judge.url && provider !== "veracade" && keyVariables.length > 0) {
    const fault = `judge.api_key: the ${provider} judge needs a key; set ${keyVariables[0]} or VERACADE_JUDGE_API_KEY`;
    throw new VeracadeError("invalid_option", fault);
  }
  return judge;
}
