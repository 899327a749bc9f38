// Each tier's time and counts in one call, for operators. A trace holds nothing that the caller wrote.
import { messageOf, VeracadeError } from "./error.js";
import { summarise } from "./summary.js";
import { warn } from "./warn.js";

/** A stretch of work, with the parts of an OpenTelemetry span. */
export interface TraceSpan {
  name: string;
  /** Milliseconds since 1970. */
  start_time: number;
  end_time: number;
  /** `error.type` is there if the call was refused, or the tier failed. */
  attributes: Record<string, string | number | boolean>;
}

/** One call, named after its job, such as `veracade.answer`. */
export interface Trace extends TraceSpan {
  /** Those that worked, as `veracade.tier1` to `veracade.tier3`. Each lasts from its first work to its last. */
  tiers: TraceSpan[];
}

type Tier = 1 | 2 | 3;

/** Times one call. Every moment goes to the highest tier that has work in hand, so the tiers' times add up. */
export class Tracer {
  readonly #startedAt = Date.now();
  readonly #started = performance.now();
  readonly #inHand = { 2: 0, 3: 0 };
  readonly #times = new Map<Tier, { start: number; end: number; ms: number }>();
  #elapsed = 0;

  async time<T>(tier: 2 | 3, work: () => Promise<T>): Promise<T> {
    this.#account();
    this.#inHand[tier]++;
    try {
      return await work();
    } finally {
      this.#account();
      this.#inHand[tier]--;
    }
  }

  /** Does the call's work, and then tells the listener. Its errors cost no result. */
  async report<T>(job: string, listener: (trace: Trace) => void, work: () => Promise<T>): Promise<T> {
    let result: T | undefined;
    let errorType: string | undefined;
    try {
      result = await work();
      return result;
    } catch (error) {
      errorType = error instanceof VeracadeError ? error.code : "_OTHER";
      throw error;
    } finally {
      try {
        listener(this.#trace(job, result, errorType));
      } catch (error) {
        warn(`onTrace failed: ${messageOf(error)}`);
      }
    }
  }

  #account(): void {
    const [start, end] = [this.#elapsed, performance.now() - this.#started];
    const tier = ([3, 2] as const).find((upper) => this.#inHand[upper] > 0) ?? 1;
    const before = this.#times.get(tier) ?? { start, ms: 0 };
    this.#times.set(tier, { start: before.start, end, ms: before.ms + end - start });
    this.#elapsed = end;
  }

  #trace(job: string, result: unknown, errorType: string | undefined): Trace {
    this.#account();
    const { passed, tiers, usage } = summarise(result);
    const particulars = {
      1: {},
      2: { "veracade.nli_calls": usage?.nli_calls, "error.type": usage?.nli_failure },
      3: {
        "veracade.judge_calls": usage?.judge_calls,
        "veracade.judge_tokens.input": usage?.judge_tokens?.input,
        "veracade.judge_tokens.output": usage?.judge_tokens?.output,
        "error.type": usage?.judge_failure,
      },
    };
    const whole = { "veracade.passed": passed, "veracade.unchecked": tiers.unchecked, "error.type": errorType };
    return {
      ...this.#span(job, 0, this.#elapsed, whole),
      tiers: [...this.#times].map(([tier, { start, end, ms }]) =>
        this.#span(`tier${tier}`, start, end, {
          "veracade.ms": ms,
          "veracade.items": tiers[tier],
          ...particulars[tier],
        }),
      ),
    };
  }

  #span(name: string, start: number, end: number, attributes: object): TraceSpan {
    return {
      name: `veracade.${name}`,
      start_time: this.#startedAt + start,
      end_time: this.#startedAt + end,
      attributes: Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)),
    };
  }
}
