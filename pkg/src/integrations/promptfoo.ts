// `veracade/promptfoo`: assertions for promptfoo's `javascript` type.
import { createVerifier } from "../entries/node.js";
import { VeracadeError } from "../error.js";
import { resolveJudge } from "../judge/environment.js";
import type { RequestOf, Verifier, VerifierOptions } from "../verifier.js";

/** The assertion's `config`. */
export interface AssertionConfig {
  /** The verifier's options. The judge's variables apply, as on the command line. */
  options?: VerifierOptions;
  /** The variable that holds the evidence. The default is `context`. */
  context_var?: string;
  /** The variable that holds the question. The default is `question`, or else `query`. */
  question_var?: string;
  /** Whether an answer must cite its passages. The default is false. */
  require_citations?: boolean;
}

/** What promptfoo passes beside the output. */
export interface AssertionContext {
  vars?: Record<string, unknown>;
  config?: AssertionConfig;
}

/** What promptfoo expects back. The score is the share of items that are supported. */
export interface Grade {
  pass: boolean;
  score: number;
  reason: string;
}

interface Item {
  label: string;
  supported: boolean;
  reason: string;
}

const CONFIG_NAMES = ["options", "context_var", "question_var", "require_citations"];

/** One for each set of options, so that a run loads the model once. */
const verifiers = new Map<string, Promise<Verifier>>();

/** Passes if the output, as an answer, is grounded in the context: a text or a list of passages. */
export async function grounded(output: unknown, context: AssertionContext = {}): Promise<Grade> {
  const { vars = {}, config = {} } = context;
  const request = {
    question: config.question_var ? vars[config.question_var] : (vars.question ?? vars.query),
    passages: [evidence(context)].flat(),
    answer: output,
    require_citations: config.require_citations ?? false,
  };
  const report = await (await verifierFor(config)).verifyAnswer(request as RequestOf<"answer">);
  const claims = report.claims.map(({ text, grounding, reason }) => ({
    label: `"${text}"`,
    supported: grounding === "grounded",
    reason,
  }));
  const citations = report.citation_issues.map(({ kind, claim }) => `"${claim}": ${kind} citation`);
  return grade(report.passed, claims, citations);
}

/** Passes if every field of the output, as JSON, is supported by the context. */
export async function extracted(output: unknown, context: AssertionContext = {}): Promise<Grade> {
  const request = { source: evidence(context), data: output };
  const report = await (await verifierFor(context.config ?? {})).verifyExtraction(request as RequestOf<"extraction">);
  const fields = report.fields.map(({ path, status, reason }) => ({
    label: path,
    supported: status === "supported",
    reason,
  }));
  return grade(report.passed, fields, []);
}

function grade(pass: boolean, items: Item[], otherFaults: string[]): Grade {
  const failed = items.filter(({ supported }) => !supported);
  const supported = items.length - failed.length;
  const faults = [...failed.map(({ label, reason }) => `${label}: ${reason}`), ...otherFaults];
  const summary = items.length > 0 ? `${supported} of ${items.length} supported` : "nothing to check";
  return {
    pass,
    score: items.length > 0 ? supported / items.length : Number(pass),
    reason: [summary, ...faults].join("\n"),
  };
}

function evidence({ vars = {}, config: { context_var = "context" } = {} }: AssertionContext): unknown {
  if (vars[context_var] !== undefined) return vars[context_var];
  throw new VeracadeError(
    "invalid_input",
    `the test has no "${context_var}" variable; add it, or set config.context_var`,
  );
}

function verifierFor(config: AssertionConfig): Promise<Verifier> {
  const unknown = Object.keys(config).find((name) => !CONFIG_NAMES.includes(name));
  if (unknown) throw new VeracadeError("invalid_option", `config.${unknown}: unknown option`);
  const options = { ...config.options, judge: resolveJudge(config.options?.judge, process.env) } as VerifierOptions;
  const key = JSON.stringify(options, (_, value) => (typeof value === "function" ? String(value) : value));
  const verifier = verifiers.get(key) ?? createVerifier(options);
  verifiers.set(key, verifier);
  return verifier;
}
