import { VeracadeError } from "../error.js";

/** Several times the longest token. */
const MAX_CHARACTERS_PER_TOKEN = 64;

/** Drops what a model of `maxTokens` cannot read, so that a huge text costs no time or memory to tokenize. */
export function clipPair(
  premise: string,
  hypothesis: string,
  maxTokens: number,
): { premise: string; clipped: boolean } {
  const limit = maxTokens * MAX_CHARACTERS_PER_TOKEN;
  if (hypothesis.length > limit) {
    throw new VeracadeError("limit_exceeded", `hypothesis is too long: it has over ${limit} characters`);
  }
  return { premise: premise.slice(0, limit), clipped: premise.length > limit };
}
