import type { LabelOrder } from "../labels.js";
import { type Architecture, LANES } from "./config.js";
import type { Weights } from "./safetensors.js";
import { type Section, unpackable } from "./sections.js";
import { packLinear } from "./weights.js";

/** The logit of a label that the model lacks: a probability of exactly 0. */
const IMPOSSIBLE = -1e4;

/** The parts that every architecture has, read by their names and converted. */
export class Checkpoint {
  readonly #model: Architecture;
  readonly #tensors: Weights;
  readonly #prefix: string;

  constructor(model: Architecture, tensors: Weights) {
    this.#model = model;
    this.#tensors = tensors;
    // A model that was saved without a head has no prefix.
    this.#prefix = tensors.has("embeddings.word_embeddings.weight") ? "" : `${model.family}.`;
  }

  /** The sizes that open a pack. */
  shape(positions: number, tokens: number): Section[] {
    const { width, innerWidth, heads, layers, maxTokens, epsilon } = this.#model;
    return [Uint32Array.of(width, innerWidth, heads, layers, positions, maxTokens, tokens), Float32Array.of(epsilon)];
  }

  /** A table of the model's body, with this many rows. */
  table(name: string, rows: number): Float32Array {
    return this.#tensors.read(`${this.#prefix}${name}.weight`, [rows, this.#model.width]);
  }

  /** The embeddings of the first `tokens` ids. */
  tokenRows(tokens: number): Float32Array {
    const { embeddingRows, width } = this.#model;
    if (tokens > embeddingRows) throw unpackable("tokenizer.json has more tokens than the model has embeddings");
    return this.table("embeddings.word_embeddings", embeddingRows).subarray(0, tokens * width);
  }

  /** The layer normalisation of a part of the body. */
  norm(part: string): [gain: Float32Array, bias: Float32Array] {
    const name = `${this.#prefix}${part}.LayerNorm`;
    // The first BERT models name them as TensorFlow did.
    const [gain, bias] = this.#tensors.has(`${name}.gamma`) ? ["gamma", "beta"] : ["weight", "bias"];
    const read = (role: string | undefined) => this.#tensors.read(`${name}.${role}`, [this.#model.width]);
    return [read(gain), read(bias)];
  }

  /** Every layer. `suffix` ends the names of the query, key and value. */
  layers(suffix: string): Section[] {
    const { width, innerWidth, layers } = this.#model;
    const linear = (name: string, inputs: number, outputs: number) =>
      this.#linear(this.#prefix + name, inputs, outputs);
    const layer = (name: string) => [
      ...["query", "key", "value"].flatMap((role) => linear(`${name}.attention.self.${role}${suffix}`, width, width)),
      ...linear(`${name}.attention.output.dense`, width, width),
      ...this.norm(`${name}.attention.output`),
      ...linear(`${name}.intermediate.dense`, width, innerWidth),
      ...linear(`${name}.output.dense`, innerWidth, width),
      ...this.norm(`${name}.output`),
    ];
    return Array.from({ length: layers }, (_, index) => layer(`encoder.layer.${index}`)).flat();
  }

  /** The pooler and the classifier, whose outputs are put in the engine's order and padded to a whole panel. */
  head(pooler: string, classifier: string, labels: LabelOrder): Section[] {
    const { width } = this.#model;
    const weights = this.#tensors.read(`${classifier}.weight`, [labels.count, width]);
    const bias = this.#tensors.read(`${classifier}.bias`, [labels.count]);
    const [orderedWeights, orderedBias] = [new Float32Array(LANES * width), new Float32Array(LANES).fill(IMPOSSIBLE)];
    for (const [output, label] of [labels.entailment, labels.contradiction, labels.neutral].entries()) {
      if (label === undefined) continue;
      orderedWeights.set(weights.subarray(label * width, (label + 1) * width), output * width);
      orderedBias.set(bias.subarray(label, label + 1), output);
    }
    return [...this.#linear(pooler, width, width), ...packLinear(orderedWeights, orderedBias)];
  }

  #linear(name: string, inputs: number, outputs: number): Section[] {
    const weights = this.#tensors.read(`${name}.weight`, [outputs, inputs]);
    return packLinear(weights, this.#tensors.read(`${name}.bias`, [outputs]));
  }
}
