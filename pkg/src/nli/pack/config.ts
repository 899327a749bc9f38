import { type LabelOrder, labelOrder } from "../labels.js";
import { unpackable } from "./sections.js";

/** What the packer needs from a model's config.json. */
export interface Architecture {
  family: "deberta" | "bert" | "roberta";
  width: number;
  innerWidth: number;
  heads: number;
  layers: number;
  maxTokens: number;
  /** Rows of the embedding matrix, which may be more than the tokenizer uses. */
  embeddingRows: number;
  /** Rows of the position embeddings, relative or absolute. */
  positionRows: number;
  /** Rows of the token type embeddings. */
  typeRows: number;
  epsilon: number;
  /** None for an encoder. */
  labels: LabelOrder | undefined;
}

type Config = Record<string, unknown>;

/** Kernels work on eight values at a time. */
export const LANES = 8;

/** Settings that the engine takes for granted, each with what an absent one means. */
type Settings = Record<string, { value: unknown; absent?: unknown }>;

const DEBERTA_V3: Settings = {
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
const BERT: Settings = {
  position_embedding_type: { value: "absolute", absent: "absolute" },
  hidden_act: { value: "gelu", absent: "gelu" },
  is_decoder: { value: false, absent: false },
};
const ROBERTA = { family: "roberta", required: BERT, epsilon: 1e-12 } as const;

/** By `model_type`. */
const FAMILIES = new Map<unknown, { family: Architecture["family"]; required: Settings; epsilon: number }>([
  ["deberta-v2", { family: "deberta", required: DEBERTA_V3, epsilon: 1e-7 }],
  ["bert", { family: "bert", required: BERT, epsilon: 1e-12 }],
  ["roberta", ROBERTA],
  ["xlm-roberta", ROBERTA],
]);

/** Reads a config.json, refusing any architecture that the engine would run wrongly. */
export function readArchitecture(config: Config): Architecture {
  const known = FAMILIES.get(config.model_type);
  if (!known) throw refusal(config, "model_type", [...FAMILIES.keys()]);
  const { family, required, epsilon } = known;
  for (const [key, { value, absent }] of Object.entries(required)) {
    if ((config[key] ?? absent) !== value) throw refusal(config, key, value);
  }
  const terms = String(config.pos_att_type).toLowerCase().split(/[|,]/).sort();
  if (family === "deberta" && String(terms) !== "c2p,p2c") throw refusal(config, "pos_att_type", ["p2c", "c2p"]);

  const size = (key: string) => {
    const value = config[key];
    if (typeof value === "number" && Number.isSafeInteger(value) && value > 0) return value;
    throw unpackable(`${key} in config.json must be a positive whole number`);
  };
  const [width, innerWidth, heads] = [size("hidden_size"), size("intermediate_size"), size("num_attention_heads")];
  if (width % (heads * LANES) !== 0 || innerWidth % LANES !== 0) {
    throw unpackable(`the widths of its heads and layers must be multiples of ${LANES}`);
  }
  const positions = size("max_position_embeddings");
  const isClassifier =
    family === "deberta" ||
    /Classification/.test(String(config.architectures)) ||
    (!config.architectures && !!config.id2label);
  return {
    family,
    width,
    innerWidth,
    heads,
    layers: size("num_hidden_layers"),
    // RoBERTa numbers positions from one past the padding token's id.
    maxTokens: family === "roberta" ? positions - Number(config.pad_token_id ?? 1) - 1 : positions,
    embeddingRows: size("vocab_size"),
    positionRows: family === "deberta" ? 2 * size("position_buckets") : positions,
    typeRows: family === "deberta" ? 0 : size("type_vocab_size"),
    epsilon: Number(config.layer_norm_eps ?? epsilon),
    labels: isClassifier ? labelOrder(config.id2label as Record<string, string> | undefined) : undefined,
  };
}

function refusal(config: Config, key: string, expected: unknown): Error {
  const [found, wanted] = [config[key] ?? null, expected].map((value) => JSON.stringify(value));
  return unpackable(`config.json has ${key} ${found}, but the engine runs ${wanted}; use veracade/onnx for others`);
}
