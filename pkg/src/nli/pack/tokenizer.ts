// Converts the three kinds of tokenizer. nli/pack/src/tokenizer reads them, and numbers the kinds and options alike.
import { type Section, unpackable } from "./sections.js";
import { type Splitter, type Stage, stagesOf, type TokenizerFile } from "./tokenizer-file.js";

/** A tokenizer, ready for a pack. */
export interface PackedTokenizer {
  kind: number;
  options: number;
  unknownId: number;
  /** Each token's spelling, by id. */
  pieces: string[];
  sections: Section[];
}

/** The number of each kind in a pack. */
export const KIND = { unigram: 0, wordPiece: 1, bytePairs: 2 };

const UNIGRAM_NORMALISERS = ["Strip", "Precompiled", "Replace"];
const MAX_PIECE_BYTES = 255;
const MAX_WORD_CHARACTERS = 100;

/** Converts a tokenizer, refusing any that the engine would run wrongly. */
export function packTokenizer(file: TokenizerFile): PackedTokenizer {
  const extra = file.added_tokens?.find((token) => !token.special);
  if (extra) throw unpackable(`tokenizer.json adds the token ${JSON.stringify(extra.content)} to its vocabulary`);
  const model = file.model ?? {};
  const steps = stagesOf(file.pre_tokenizer).map((stage) => stage.type);
  if (model.vocab && !model.byte_fallback) {
    if (!Array.isArray(model.vocab)) {
      if (String(steps) === "ByteLevel" && model.merges) return packBytePairs(file, model, model.vocab);
      if (String(steps) === "BertPreTokenizer" && !model.merges) return packWordPiece(file, model, model.vocab);
    } else if (/^(WhitespaceSplit,)?Metaspace$/.test(String(steps))) return packUnigram(file, model, model.vocab);
  }
  throw unpackable("tokenizer.json is not the SentencePiece unigram, WordPiece or byte-level BPE kind");
}

function packUnigram(file: TokenizerFile, model: Splitter, vocabulary: [string, number][]): PackedTokenizer {
  const steps = stagesOf(file.pre_tokenizer);
  const metaspace = steps.at(-1);
  if (metaspace?.prepend_scheme === "never" || metaspace?.add_prefix_space === false) throw unsupported("Metaspace");
  const pieces = vocabulary.map(([piece]) => piece);
  const sections = [
    ...characterMap(stagesOf(file.normalizer)),
    ...spellings(pieces, file),
    Float32Array.from(vocabulary, ([, score]) => score),
  ];
  return { kind: KIND.unigram, options: bits(steps.length > 1), unknownId: model.unk_id ?? 0, pieces, sections };
}

function packWordPiece(file: TokenizerFile, model: Splitter, ids: Record<string, number>): PackedTokenizer {
  const [normaliser, ...others] = stagesOf(file.normalizer);
  if (normaliser?.type !== "BertNormalizer" || !normaliser.clean_text || others.length > 0) {
    throw unsupported("normalizer");
  }
  const pieces = piecesById(ids);
  const unknownId = pieces.indexOf(model.unk_token ?? "");
  if (
    model.continuing_subword_prefix !== "##" ||
    model.max_input_chars_per_word !== MAX_WORD_CHARACTERS ||
    unknownId < 0
  ) {
    throw unsupported("WordPiece");
  }
  const { lowercase, strip_accents, handle_chinese_chars } = normaliser;
  const options = bits(lowercase, strip_accents ?? lowercase, handle_chinese_chars);
  return { kind: KIND.wordPiece, options, unknownId, pieces, sections: spellings(pieces, file) };
}

function packBytePairs(file: TokenizerFile, model: Splitter, ids: Record<string, number>): PackedTokenizer {
  const [step] = stagesOf(file.pre_tokenizer);
  if (stagesOf(file.normalizer).length > 0) throw unsupported("normalizer");
  if (step?.use_regex === false || model.continuing_subword_prefix || model.end_of_word_suffix || model.ignore_merges) {
    throw unsupported("BPE");
  }
  const idOf = (piece: string) => {
    if (!Object.hasOwn(ids, piece)) throw unpackable(`tokenizer.json has no token ${JSON.stringify(piece)}`);
    return ids[piece] as number;
  };
  const merges = (model.merges ?? []).map((merge, rank) => {
    const [left = "", right = ""] = typeof merge === "string" ? merge.split(" ") : merge;
    return [idOf(left), idOf(right), rank, idOf(left + right)] as const;
  });
  merges.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const sections = [Uint32Array.from(byteSpellings(), idOf), Uint32Array.from(merges.flat())];
  return {
    kind: KIND.bytePairs,
    options: bits(step?.add_prefix_space),
    unknownId: 0,
    pieces: piecesById(ids),
    sections,
  };
}

/** GPT-2 spells a printable byte as itself, and the others in turn from U+0100. */
export function byteSpellings(): string[] {
  let next = 0x100;
  return Array.from({ length: 0x100 }, (_, byte) =>
    String.fromCharCode(/[!-~¡-¬®-ÿ]/.test(String.fromCharCode(byte)) ? byte : next++),
  );
}

function piecesById(ids: Record<string, number>): string[] {
  const entries = Object.entries(ids).sort((a, b) => a[1] - b[1]);
  if (entries.some(([, id], index) => id !== index)) throw unpackable("tokenizer.json has a gap in its token ids");
  return entries.map(([piece]) => piece);
}

/** Markers get no spelling, so that text cannot produce one. */
function spellings(pieces: string[], file: TokenizerFile): Section[] {
  const markers = new Set(file.added_tokens?.map((token) => token.id));
  const spelt = pieces.map((piece, id) => Buffer.from(markers.has(id) ? "" : piece));
  if (spelt.some((piece) => piece.length > MAX_PIECE_BYTES)) {
    throw unpackable(`tokenizer.json has a piece of over ${MAX_PIECE_BYTES} bytes`);
  }
  return [Uint8Array.from(spelt, (piece) => piece.length), Buffer.concat(spelt)];
}

/** SentencePiece stores the map as the length of its trie, the trie, and the replacements. */
function characterMap(stages: Stage[]): Section[] {
  const unknown = stages.find((stage) => !UNIGRAM_NORMALISERS.includes(stage.type));
  if (unknown) throw unpackable(`tokenizer.json normalises with ${unknown.type}, which the engine does not`);
  const map = Buffer.from(stages.find((stage) => stage.precompiled_charsmap)?.precompiled_charsmap ?? "", "base64");
  const trieStart = Uint32Array.BYTES_PER_ELEMENT;
  const trieEnd = map.length < trieStart ? 0 : trieStart + map.readUInt32LE(0);
  return [map.subarray(trieStart, trieEnd), map.subarray(trieEnd)];
}

/** The first flag is the lowest bit. */
function bits(...flags: (boolean | undefined)[]): number {
  return flags.reduce((sum, flag, index) => sum + (flag ? 1 << index : 0), 0);
}

function unsupported(part: string): Error {
  return unpackable(`tokenizer.json has ${part} settings that the engine does not follow`);
}
