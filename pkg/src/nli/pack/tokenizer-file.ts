// What the packer reads of Hugging Face's tokenizer.json.
import { unpackable } from "./sections.js";

/** A normaliser or pre-tokenizer. */
export interface Stage {
  type: string;
  normalizers?: Stage[];
  pretokenizers?: Stage[];
  precompiled_charsmap?: string;
  prepend_scheme?: string;
  add_prefix_space?: boolean;
  use_regex?: boolean;
  clean_text?: boolean;
  handle_chinese_chars?: boolean;
  strip_accents?: boolean | null;
  lowercase?: boolean;
}

type TemplatePart = Partial<Record<"SpecialToken" | "Sequence", { id: string; type_id: number }>>;

interface PostProcessor {
  type: string;
  cls?: [content: string, id: number];
  sep?: [content: string, id: number];
  pair?: TemplatePart[];
  special_tokens?: Record<string, { ids: number[] }>;
}

/** The model that splits words. Older files do not name its type. */
export interface Splitter {
  type?: string;
  vocab?: [piece: string, score: number][] | Record<string, number>;
  merges?: (string | [string, string])[];
  unk_id?: number;
  unk_token?: string | null;
  byte_fallback?: boolean;
  ignore_merges?: boolean;
  continuing_subword_prefix?: string | null;
  end_of_word_suffix?: string | null;
  max_input_chars_per_word?: number;
}

/** The file. */
export interface TokenizerFile {
  added_tokens?: { id: number; content: string; special: boolean }[];
  normalizer?: Stage | null;
  pre_tokenizer?: Stage | null;
  post_processor?: PostProcessor | null;
  model?: Splitter;
}

/** How a pair is laid out: start, first text, separators, second text, separator. */
export interface PairLayout {
  startId: number;
  separatorId: number;
  separators: number;
  /** The token type of the second text. */
  secondType: number;
}

/** The steps of a normaliser or pre-tokenizer, in order. */
export function stagesOf(stage: Stage | null | undefined): Stage[] {
  return stage?.normalizers ?? stage?.pretokenizers ?? (stage ? [stage] : []);
}

/** Reads the layout of BERT or of RoBERTa, and refuses any other. */
export function pairLayout({ post_processor: processor }: TokenizerFile): PairLayout {
  if (processor?.cls && processor.sep) {
    const [separators, secondType] = processor.type === "RobertaProcessing" ? [2, 0] : [1, 1];
    return { startId: processor.cls[1], separatorId: processor.sep[1], separators, secondType };
  }
  const parts = processor?.pair ?? [];
  const ids = parts.map(
    (part) => part.Sequence?.id ?? processor?.special_tokens?.[part.SpecialToken?.id ?? ""]?.ids[0],
  );
  const layout = /^(\d+) A (\d+)( \2)? B \2$/.exec(ids.join(" "));
  if (!layout) throw unpackable("tokenizer.json does not mark a pair of texts as BERT or RoBERTa does");
  const secondType = parts.at(-1)?.SpecialToken?.type_id ?? 0;
  return { startId: Number(layout[1]), separatorId: Number(layout[2]), separators: layout[3] ? 2 : 1, secondType };
}
