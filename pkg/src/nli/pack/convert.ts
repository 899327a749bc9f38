import { type Architecture, LANES } from "./config.js";
import { packEmbeddings } from "./embeddings.js";
import type { Tensors } from "./safetensors.js";
import { joinSections, type Section, unpackable } from "./sections.js";
import { packTokenizer, type TokenizerFile } from "./vocabulary.js";
import { packLinear, packPositions } from "./weights.js";

/** The logit of a label that the model lacks: a probability of exactly 0. */
const IMPOSSIBLE = -1e4;

/** Converts a DeBERTa-v3 classifier to a pack's data, in the order that nli/pack/src/lib.rs reads it. */
export function convert(model: Architecture, tokenizerFile: TokenizerFile, tensors: Tensors): Uint8Array<ArrayBuffer> {
  const { width, innerWidth, heads, layers, maxTokens, embeddingRows, epsilon } = model;
  const positions = 2 * model.positionBuckets;
  const tokenizer = packTokenizer(tokenizerFile);
  if (tokenizer.size > embeddingRows) throw unpackable("tokenizer.json has more tokens than the model has embeddings");

  const linear = (name: string, inputs: number, outputs: number) =>
    packLinear(tensors.read(`${name}.weight`, [outputs, inputs]), tensors.read(`${name}.bias`, [outputs]));
  const norm = (name: string): [gain: Float32Array, bias: Float32Array] => [
    tensors.read(`${name}.LayerNorm.weight`, [width]),
    tensors.read(`${name}.LayerNorm.bias`, [width]),
  ];
  const layer = (name: string) => [
    ...["query", "key", "value"].flatMap((role) => linear(`${name}.attention.self.${role}_proj`, width, width)),
    ...linear(`${name}.attention.output.dense`, width, width),
    ...norm(`${name}.attention.output`),
    ...linear(`${name}.intermediate.dense`, width, innerWidth),
    ...linear(`${name}.output.dense`, innerWidth, width),
    ...norm(`${name}.output`),
  ];
  const tokenRows = tensors.read("deberta.embeddings.word_embeddings.weight", [embeddingRows, width]);
  const positionRows = tensors.read("deberta.encoder.rel_embeddings.weight", [positions, width]);

  return joinSections([
    Uint32Array.of(width, innerWidth, heads, layers, positions, maxTokens, tokenizer.size),
    Float32Array.of(epsilon),
    ...tokenizer.sections,
    ...packEmbeddings(tokenRows.subarray(0, tokenizer.size * width), model),
    ...norm("deberta.embeddings"),
    ...packPositions(positionRows, ...norm("deberta.encoder"), model),
    ...Array.from({ length: layers }, (_, index) => layer(`deberta.encoder.layer.${index}`)).flat(),
    ...linear("pooler.dense", width, width),
    ...packClassifier(tensors, model),
  ]);
}

/** Puts the outputs in the engine's order, whatever the model's, and pads them to a whole panel. */
function packClassifier(tensors: Tensors, { width, labels }: Architecture): Section[] {
  const order = [labels.entailment, labels.contradiction, labels.neutral];
  const { count } = labels;
  const [weights, bias] = [tensors.read("classifier.weight", [count, width]), tensors.read("classifier.bias", [count])];
  const [orderedWeights, orderedBias] = [new Float32Array(LANES * width), new Float32Array(LANES).fill(IMPOSSIBLE)];
  for (const [output, label] of order.entries()) {
    if (label === undefined) continue;
    orderedWeights.set(weights.subarray(label * width, (label + 1) * width), output * width);
    orderedBias.set(bias.subarray(label, label + 1), output);
  }
  return packLinear(orderedWeights, orderedBias);
}
