// Classifiers with random weights, as the files that Hugging Face would serve.
import { fileURLToPath } from "node:url";
import { writeFiles } from "../support/veracade.mjs";
import { seededRandom } from "./support.mjs";

const [WIDTH, INNER_WIDTH, LAYERS, BUCKETS] = [16, 24, 2, 8];
const MARKERS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"];
const PIECES = [...MARKERS, "▁", "▁yes", "▁no", ..."abcdefghijklmnopqrstuvwxyz"];

export const TOKENIZER = {
  added_tokens: MARKERS.map((content, id) => ({ id, content, special: true })),
  normalizer: null,
  pre_tokenizer: { type: "Metaspace", replacement: "▁", prepend_scheme: "always" },
  post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
  decoder: null,
  model: { type: "Unigram", unk_id: 3, vocab: PIECES.map((piece, id) => [piece, -1 - id / 8]) },
};

const CONFIG = {
  model_type: "deberta-v2",
  hidden_size: WIDTH,
  intermediate_size: INNER_WIDTH,
  num_attention_heads: 2,
  num_hidden_layers: LAYERS,
  max_position_embeddings: 32,
  position_buckets: BUCKETS,
  vocab_size: PIECES.length + 3,
  relative_attention: true,
  share_att_key: true,
  position_biased_input: false,
  norm_rel_ebd: "layer_norm",
  pos_att_type: "p2c|c2p",
};

const WORD_PIECES = [
  ...MARKERS,
  "yes",
  "no",
  ",",
  "中",
  ...[..."abcdefghijklmnopqrstuvwxyz"].flatMap((c) => [c, `##${c}`]),
];

const BERT_TOKENIZER = {
  ...TOKENIZER,
  added_tokens: TOKENIZER.added_tokens.map((token) => ({
    ...token,
    single_word: false,
    lstrip: false,
    rstrip: false,
    normalized: false,
  })),
  normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase: true },
  pre_tokenizer: { type: "BertPreTokenizer" },
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    max_input_chars_per_word: 100,
    vocab: Object.fromEntries(WORD_PIECES.map((piece, id) => [piece, id])),
  },
};

const BERT_CONFIG = {
  model_type: "bert",
  architectures: ["BertForSequenceClassification"],
  hidden_size: WIDTH,
  intermediate_size: INNER_WIDTH,
  num_attention_heads: 2,
  num_hidden_layers: LAYERS,
  max_position_embeddings: 32,
  type_vocab_size: 2,
  vocab_size: WORD_PIECES.length,
};

/** Weights are multiples of 1/64, which every type holds exactly. */
const ENCODERS = {
  F32: (values) => Float32Array.from(values),
  BF16: (values) => Uint16Array.from(bitsOf(values), (bits) => bits >>> 16),
  F16: (values) =>
    Uint16Array.from(
      bitsOf(values),
      (bits) => bits && ((bits >>> 16) & 0x8000) | (((bits & 0x7fffffff) >>> 13) - (112 << 10)),
    ),
};
const bitsOf = (values) => new Uint32Array(Float32Array.from(values).buffer);

function shapes(labelCount, isBert) {
  const linear = (name, inputs, outputs) => [
    [`${name}.weight`, [outputs, inputs]],
    [`${name}.bias`, [outputs]],
  ];
  const norm = (name) => ["weight", "bias"].map((part) => [`${name}.LayerNorm.${part}`, [WIDTH]]);
  const layer = (name) => [
    ...["query", "key", "value"].flatMap((role) =>
      linear(`${name}.attention.self.${role}${isBert ? "" : "_proj"}`, WIDTH, WIDTH),
    ),
    ...linear(`${name}.attention.output.dense`, WIDTH, WIDTH),
    ...linear(`${name}.intermediate.dense`, WIDTH, INNER_WIDTH),
    ...linear(`${name}.output.dense`, INNER_WIDTH, WIDTH),
    ...[`${name}.attention.output`, `${name}.output`].flatMap(norm),
  ];
  if (isBert) {
    const tables = { word: WORD_PIECES.length, position: BERT_CONFIG.max_position_embeddings, token_type: 2 };
    return [
      ...Object.entries(tables).map(([name, rows]) => [`bert.embeddings.${name}_embeddings.weight`, [rows, WIDTH]]),
      ...norm("bert.embeddings"),
      ...Array.from({ length: LAYERS }, (_, index) => layer(`bert.encoder.layer.${index}`)).flat(),
      ...linear("bert.pooler.dense", WIDTH, WIDTH),
      ...linear("classifier", WIDTH, labelCount),
    ];
  }
  return [
    ["deberta.embeddings.word_embeddings.weight", [CONFIG.vocab_size, WIDTH]],
    ["deberta.encoder.rel_embeddings.weight", [2 * BUCKETS, WIDTH]],
    ...["deberta.embeddings", "deberta.encoder"].flatMap(norm),
    ...Array.from({ length: LAYERS }, (_, index) => layer(`deberta.encoder.layer.${index}`)).flat(),
    ...linear("pooler.dense", WIDTH, WIDTH),
    ...linear("classifier", WIDTH, labelCount),
  ];
}

/** The model's tensors by name, each with a `shape` and `values`. */
export function tinyWeights(labelCount = 3, isBert = false) {
  const random = seededRandom(7);
  const tensor = ([name, shape]) => {
    const length = shape.reduce((product, size) => product * size);
    // With gains near 1, the input still shows in the output.
    const centre = isBert && name.endsWith("LayerNorm.weight") ? 1 : 0;
    return [name, { shape, values: Array.from({ length }, () => centre + Math.floor(random() * 64 - 32) / 64) }];
  };
  return Object.fromEntries(shapes(labelCount, isBert).map(tensor));
}

/** A safetensors file of tensors such as `tinyWeights` gives. */
export function safetensors(weights, dtype = "F32", metadata = undefined) {
  const header = { __metadata__: metadata };
  const tensors = [];
  let offset = 0;
  for (const [name, { shape, values }] of Object.entries(weights)) {
    const bytes = Buffer.from(ENCODERS[dtype](values).buffer);
    header[name] = { dtype, shape, data_offsets: [offset, offset + bytes.length] };
    tensors.push(bytes);
    offset += bytes.length;
  }
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, ...tensors]);
}

/** The model's files by name. Its weights are the same whatever `labels` calls its outputs. */
export function tinyModel({
  labels = ["entailment", "contradiction", "neutral"],
  dtype = "F32",
  config = {},
  isBert = false,
} = {}) {
  return {
    "config.json": JSON.stringify({ ...(isBert ? BERT_CONFIG : CONFIG), id2label: { ...labels }, ...config }),
    "tokenizer.json": JSON.stringify(isBert ? BERT_TOKENIZER : TOKENIZER),
    "model.safetensors": safetensors(tinyWeights(labels.length, isBert), dtype),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFiles(process.argv[2], tinyModel({ isBert: true }));
