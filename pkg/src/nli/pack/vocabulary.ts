import { type Section, unpackable } from "./sections.js";

/** A normaliser or pre-tokenizer of tokenizer.json. */
interface Stage {
  type: string;
  normalizers?: Stage[];
  pretokenizers?: Stage[];
  precompiled_charsmap?: string;
  prepend_scheme?: string;
}

/** The parts of tokenizer.json that the packer reads. */
export interface TokenizerFile {
  added_tokens?: { id: number; content: string; special: boolean }[];
  normalizer?: Stage | null;
  pre_tokenizer?: Stage | null;
  model?: { type: string; unk_id: number; vocab: [piece: string, score: number][]; byte_fallback?: boolean };
}

const NORMALISERS = ["Strip", "Precompiled", "Replace"];
const MAX_PIECE_BYTES = 255;

/** Converts a SentencePiece unigram tokenizer to its sections. */
export function packTokenizer(tokenizer: TokenizerFile): { size: number; sections: Section[] } {
  const { model, added_tokens: added = [] } = tokenizer;
  if (model?.type !== "Unigram" || model.byte_fallback || !startsEveryWord(tokenizer.pre_tokenizer)) {
    throw unpackable("tokenizer.json is not the SentencePiece unigram tokenizer of DeBERTa-v3");
  }
  const extra = added.find((token) => !token.special);
  if (extra) throw unpackable(`tokenizer.json adds the token ${JSON.stringify(extra.content)} to its vocabulary`);
  const idOf = (marker: string) => {
    const id = model.vocab.findIndex(([piece]) => piece === marker);
    if (id < 0) throw unpackable(`tokenizer.json has no ${marker} token`);
    return id;
  };
  // Markers get no spelling, so that text cannot produce one.
  const markers = new Set(added.map((token) => token.id));
  const pieces = model.vocab.map(([piece], id) => Buffer.from(markers.has(id) ? "" : piece));
  if (pieces.some((piece) => piece.length > MAX_PIECE_BYTES)) {
    throw unpackable(`tokenizer.json has a piece of over ${MAX_PIECE_BYTES} bytes`);
  }
  const sections = [
    Uint32Array.of(idOf("[CLS]"), idOf("[SEP]"), model.unk_id),
    ...characterMap(tokenizer.normalizer),
    Uint8Array.from(pieces, (piece) => piece.length),
    Buffer.concat(pieces),
    Float32Array.from(model.vocab, ([, score]) => score),
  ];
  return { size: pieces.length, sections };
}

function startsEveryWord(preTokenizer: Stage | null | undefined): boolean {
  const [first, ...others] = preTokenizer?.pretokenizers ?? [preTokenizer];
  return first?.type === "Metaspace" && first.prepend_scheme !== "never" && others.length === 0;
}

/** SentencePiece stores the map as the length of its trie, the trie, and the replacements. */
function characterMap(normaliser: Stage | null | undefined): Section[] {
  const stages = normaliser?.normalizers ?? (normaliser ? [normaliser] : []);
  const unknown = stages.find((stage) => !NORMALISERS.includes(stage.type));
  if (unknown) throw unpackable(`tokenizer.json normalises with ${unknown.type}, which DeBERTa-v3 does not`);
  const map = Buffer.from(stages.find((stage) => stage.precompiled_charsmap)?.precompiled_charsmap ?? "", "base64");
  const trieStart = Uint32Array.BYTES_PER_ELEMENT;
  const trieEnd = map.length < trieStart ? 0 : trieStart + map.readUInt32LE(0);
  return [map.subarray(trieStart, trieEnd), map.subarray(trieEnd)];
}
