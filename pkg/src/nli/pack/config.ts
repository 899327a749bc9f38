import { type LabelOrder, labelOrder } from "../labels.js";
import { unpackable } from "./sections.js";

/** What the packer needs from a model's config.json. */
export interface Architecture {
  width: number;
  innerWidth: number;
  heads: number;
  layers: number;
  maxTokens: number;
  /** Rows of the embedding matrix, which may be more than the tokenizer uses. */
  embeddingRows: number;
  /** Relative positions on each side of a token. */
  positionBuckets: number;
  epsilon: number;
  labels: LabelOrder;
}

type Config = Record<string, unknown>;

/** Kernels work on eight values at a time. */
export const LANES = 8;

/** The settings that make a model DeBERTa-v3, each with what an absent one means. */
const REQUIRED: Record<string, { value: unknown; absent?: unknown }> = {
  model_type: { value: "deberta-v2" },
  relative_attention: { value: true },
  share_att_key: { value: true },
  position_biased_input: { value: false },
  norm_rel_ebd: { value: "layer_norm" },
  hidden_act: { value: "gelu", absent: "gelu" },
  pooler_hidden_act: { value: "gelu", absent: "gelu" },
  type_vocab_size: { value: 0, absent: 0 },
  conv_kernel_size: { value: 0, absent: 0 },
  max_relative_positions: { value: -1, absent: -1 },
};
const DEFAULT_EPSILON = 1e-7;

/** Reads a config.json, refusing any architecture that the engine would run wrongly. */
export function readArchitecture(config: Config): Architecture {
  requireDebertaV3(config);
  const size = (key: string) => {
    const value = config[key];
    if (typeof value === "number" && Number.isSafeInteger(value) && value > 0) return value;
    throw unpackable(`${key} in config.json must be a positive whole number`);
  };
  const [width, innerWidth, heads] = [size("hidden_size"), size("intermediate_size"), size("num_attention_heads")];
  if (width % (heads * LANES) !== 0 || innerWidth % LANES !== 0) {
    throw unpackable(`the widths of its heads and layers must be multiples of ${LANES}`);
  }
  return {
    width,
    innerWidth,
    heads,
    layers: size("num_hidden_layers"),
    maxTokens: size("max_position_embeddings"),
    embeddingRows: size("vocab_size"),
    positionBuckets: size("position_buckets"),
    epsilon: Number(config.layer_norm_eps ?? DEFAULT_EPSILON),
    labels: labelOrder(config.id2label as Record<string, string> | undefined),
  };
}

function requireDebertaV3(config: Config): void {
  const refuse = (key: string, expected: unknown) => {
    const [found, wanted] = [config[key] ?? null, expected].map((value) => JSON.stringify(value));
    return unpackable(`config.json has ${key} ${found}, but DeBERTa-v3 has ${wanted}; use veracade/onnx for others`);
  };
  for (const [key, { value, absent }] of Object.entries(REQUIRED)) {
    if ((config[key] ?? absent) !== value) throw refuse(key, value);
  }
  const terms = String(config.pos_att_type).toLowerCase().split(/[|,]/).sort();
  if (String(terms) !== "c2p,p2c") throw refuse("pos_att_type", ["p2c", "c2p"]);
}
