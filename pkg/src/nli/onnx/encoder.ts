import { Tokenizer } from "@huggingface/tokenizers";
import { VeracadeError } from "../../error.js";
import { clipPair } from "../pair.js";

/** A pair as the model reads it. */
export interface EncodedPair {
  ids: number[];
  types: number[];
  truncated: boolean;
}

/** The parts of tokenizer.json that are read here. */
export interface TokenizerFile {
  added_tokens?: { content: string; special?: boolean }[];
}

/** Makes the function that encodes a pair in at most `maxTokens` tokens, by shortening the premise. */
export function pairEncoder(
  file: TokenizerFile,
  maxTokens: number,
): (premise: string, hypothesis: string) => EncodedPair {
  const tokenizer = new Tokenizer(file, {});
  if (!tokenizer.post_processor) throw new Error("it has no post_processor to join two texts");
  const markers = new Set(file.added_tokens?.filter((token) => token.special).map((token) => token.content));
  // Text that spells a marker such as [SEP] must not act as one.
  const split = (text: string): (string | undefined)[] =>
    tokenizer.tokenize(text).map((token: string) => (markers.has(token) ? tokenizer.model.unk_token : token));
  const known = (text: string) => split(text).filter((token) => token);
  const join = (first: unknown[], second: unknown[]): { tokens: string[]; token_type_ids?: number[] } =>
    tokenizer.post_processor(first, second, true);

  return (wholePremise, hypothesis) => {
    const { premise, clipped } = clipPair(wholePremise, hypothesis, maxTokens);
    const [first, second] = [known(premise), known(hypothesis)];
    const room = maxTokens - join([], second).tokens.length;
    if (room < 1) {
      const limit = second.length + room - 1;
      throw new VeracadeError(
        "limit_exceeded",
        `hypothesis is too long: the model reads at most ${limit} tokens of it`,
      );
    }
    const { tokens, token_type_ids: types = [] } = join(first.slice(0, room), second);
    const ids = tokens.map((token) => tokenizer.token_to_id(token) ?? tokenizer.model.unk_token_id);
    return { ids, types, truncated: clipped || first.length > room };
  };
}
