// Rewrites a Llama-shaped model's bf16 safetensors as the GGUF file that llama.cpp loads.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const GGUF_VERSION = 3;
const ALIGNMENT = 32;
const BF16_BYTES = 2;
const VALUE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };

/** @type {Record<string, string>} */
const TENSOR_NAMES = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

/**
 * @typedef {Record<"num_hidden_layers" | "max_position_embeddings" | "hidden_size" | "intermediate_size"
 *   | "num_attention_heads" | "num_key_value_heads" | "rms_norm_eps" | "rope_theta" | "bos_token_id"
 *   | "eos_token_id", number>} Config
 */
/** @typedef {{model: {vocab: Record<string, number>, merges: string[]}, added_tokens: {id: number}[]}} Tokenizer */
/** @typedef {{name: string, shape: number[], type: number, data: Buffer}} Tensor */

const u32 = (/** @type {number} */ value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (/** @type {number} */ value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (/** @type {string} */ text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padding = (/** @type {number} */ length) => Buffer.alloc(-length & (ALIGNMENT - 1));

const integer = (/** @type {number} */ value) => [u32(VALUE.uint32), u32(value)];
const float = (/** @type {number} */ value) => [u32(VALUE.float32), Buffer.from(Float32Array.of(value).buffer)];
const text = (/** @type {string} */ value) => [u32(VALUE.string), string(value)];
const list = (/** @type {number} */ type, /** @type {Buffer[]} */ items) => [
  u32(VALUE.array),
  u32(type),
  u64(items.length),
  Buffer.concat(items),
];

/**
 * @param {string} folder holds config.json, tokenizer.json and model.safetensors
 * @param {string} output
 */
export function writeGguf(folder, output) {
  const json = (/** @type {string} */ name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const config = json("config.json");
  const metadata = Object.entries({ ...architecture(config), ...vocabulary(json("tokenizer.json"), config) });
  const tensors = readTensors(readFileSync(join(folder, "model.safetensors")), config);

  const header = [Buffer.from("GGUF"), u32(GGUF_VERSION), u64(tensors.length), u64(metadata.length)];
  header.push(...metadata.flatMap(([key, value]) => [string(key), ...value]));
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    header.push(string(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset));
    offset += data.length + padding(data.length).length;
  }
  const sections = [Buffer.concat(header), ...tensors.map(({ data }) => data)];
  writeFileSync(output, Buffer.concat(sections.flatMap((section) => [section, padding(section.length)])));
}

/** @param {Config} config */
function architecture(config) {
  return {
    "general.architecture": text("llama"),
    "llama.block_count": integer(config.num_hidden_layers),
    "llama.context_length": integer(config.max_position_embeddings),
    "llama.embedding_length": integer(config.hidden_size),
    "llama.feed_forward_length": integer(config.intermediate_size),
    "llama.attention.head_count": integer(config.num_attention_heads),
    "llama.attention.head_count_kv": integer(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": float(config.rms_norm_eps),
    "llama.rope.freq_base": float(config.rope_theta),
  };
}

/**
 * @param {Tokenizer} tokenizer
 * @param {Config} config
 */
function vocabulary({ model, added_tokens }, config) {
  const tokens = Object.entries(model.vocab).sort(([, a], [, b]) => a - b);
  const control = new Set(added_tokens.map(({ id }) => id));
  const kinds = tokens.map(([, id]) => u32(control.has(id) ? TOKEN.control : TOKEN.normal));
  const spellings = tokens.map(([token]) => string(token));
  return {
    "tokenizer.ggml.model": text("gpt2"),
    "tokenizer.ggml.pre": text("smollm"),
    "tokenizer.ggml.tokens": list(VALUE.string, spellings),
    "tokenizer.ggml.token_type": list(VALUE.int32, kinds),
    "tokenizer.ggml.merges": list(VALUE.string, model.merges.map(string)),
    "tokenizer.ggml.bos_token_id": integer(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": integer(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": [u32(VALUE.bool), Buffer.of(0)],
  };
}

/**
 * @param {Buffer} file
 * @param {Config} config
 * @returns {Tensor[]}
 */
function readTensors(file, config) {
  const start = BigUint64Array.BYTES_PER_ELEMENT + Number(file.readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(file.toString("utf8", BigUint64Array.BYTES_PER_ELEMENT, start));
  /** @type {Record<string, number>} */
  const rotaryHeads = { q_proj: config.num_attention_heads, k_proj: config.num_key_value_heads };

  return Object.entries(index).map(([key, { shape, data_offsets }]) => {
    const part = key.split(".").at(-2) ?? "";
    const layer = key.match(/layers\.(\d+)/)?.[1];
    const name = `${layer ? `blk.${layer}.` : ""}${TENSOR_NAMES[part]}.weight`;
    const data = file.subarray(start + data_offsets[0], start + data_offsets[1]);
    if (shape.length === 1) return { name, shape, type: TENSOR.f32, data: widen(data) };
    const heads = rotaryHeads[part];
    return { name, shape, type: TENSOR.bf16, data: heads ? interleave(data, shape[0], heads) : data };
  });
}

/** llama.cpp wants norms in f32, of which bf16 is the upper half. @param {Buffer} data */
function widen(data) {
  const upperHalf = (/** @type {unknown} */ _, /** @type {number} */ i) => data.readUInt16LE(i * BF16_BYTES) << 16;
  return Buffer.from(Uint32Array.from({ length: data.length / BF16_BYTES }, upperHalf).buffer);
}

/**
 * llama.cpp rotates neighbouring rows, where the checkpoint pairs each head's first half with its second.
 * @param {Buffer} data
 * @param {number} rows
 * @param {number} heads
 */
function interleave(data, rows, heads) {
  const rowBytes = data.length / rows;
  const headRows = rows / heads;
  const reordered = Array.from({ length: rows }, (_, row) => {
    const inHead = row % headRows;
    const from = row - inHead + Math.floor(inHead / 2) + (inHead % 2) * (headRows / 2);
    return data.subarray(from * rowBytes, (from + 1) * rowBytes);
  });
  return Buffer.concat(reordered);
}
