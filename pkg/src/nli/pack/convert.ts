// Converts a model to a pack's data, in the order that nli/pack/src/lib.rs reads it.
import type { LabelOrder } from "../labels.js";
import { Checkpoint } from "./checkpoint.js";
import type { Architecture } from "./config.js";
import { packEmbeddings, packScaledEmbeddings } from "./embeddings.js";
import type { Weights } from "./safetensors.js";
import { joinSections, type Section, unpackable } from "./sections.js";
import { KIND, packTokenizer } from "./tokenizer.js";
import { pairLayout, type TokenizerFile } from "./tokenizer-file.js";
import { packHalves, packRelativePositions } from "./weights.js";

/** Tokens align best across languages about this far through an encoder; later layers serve the sentence's vector. */
const TOKEN_LAYER_DEPTH = 2 / 3;

/** The data, in the oldest version of the format that can hold the model. */
export function convert(
  model: Architecture,
  tokenizer: TokenizerFile,
  tensors: Weights,
  premiseLayers = model.layers,
): { version: number; data: Uint8Array<ArrayBuffer> } {
  const checkpoint = new Checkpoint(model, tensors);
  if (model.family !== "deberta" || !model.labels) {
    return { version: 2, data: joinSections(bertSections(model, tokenizer, checkpoint)) };
  }
  if (!Number.isInteger(premiseLayers) || premiseLayers < 1 || premiseLayers > model.layers) {
    throw unpackable(`the adapter's premise_layers must be a whole number from 1 to ${model.layers}`);
  }
  const sections = debertaSections(model, model.labels, tokenizer, checkpoint);
  return premiseLayers === model.layers
    ? { version: 1, data: joinSections(sections) }
    : { version: 3, data: joinSections([...sections, Uint32Array.of(premiseLayers)]) };
}

function debertaSections(
  model: Architecture,
  labels: LabelOrder,
  file: TokenizerFile,
  checkpoint: Checkpoint,
): Section[] {
  const { kind, options, pieces, unknownId, sections } = packTokenizer(file);
  const markers = ["[CLS]", "[SEP]"].map((marker) => pieces.indexOf(marker));
  if (kind !== KIND.unigram || options !== 0 || markers.includes(-1)) {
    throw unpackable("tokenizer.json is not the SentencePiece unigram tokenizer of DeBERTa-v3");
  }
  const positions = checkpoint.table("encoder.rel_embeddings", model.positionRows);
  return [
    ...checkpoint.shape(model.positionRows, pieces.length),
    Uint32Array.of(...markers, unknownId),
    ...sections,
    ...packEmbeddings(checkpoint.tokenRows(pieces.length), model),
    ...checkpoint.norm("embeddings"),
    ...packRelativePositions(positions, ...checkpoint.norm("encoder"), model),
    ...checkpoint.layers("_proj"),
    ...checkpoint.head("pooler.dense", "classifier", labels),
  ];
}

function bertSections(model: Architecture, file: TokenizerFile, checkpoint: Checkpoint): Section[] {
  const { width, maxTokens, typeRows } = model;
  const { kind, options, pieces, unknownId, sections } = packTokenizer(file);
  const { startId, separatorId, separators, secondType } = pairLayout(file);
  const positions = checkpoint.table("embeddings.position_embeddings", model.positionRows);
  const types = checkpoint.table("embeddings.token_type_embeddings", typeRows);
  const typeRow = (type: number) => types.subarray(type * width, (type + 1) * width);
  return [
    ...checkpoint.shape(maxTokens, pieces.length),
    Uint32Array.of(startId, separatorId, unknownId),
    Uint32Array.of(kind, options, separators),
    ...sections,
    ...packScaledEmbeddings(checkpoint.tokenRows(pieces.length), model),
    ...packHalves(positions.subarray(-maxTokens * width)),
    Float32Array.of(...typeRow(0), ...typeRow(Math.min(secondType, typeRows - 1))),
    ...checkpoint.norm("embeddings"),
    ...checkpoint.layers(""),
    ...bertHead(model, checkpoint),
  ];
}

function bertHead({ family, labels, layers }: Architecture, checkpoint: Checkpoint): Section[] {
  if (!labels) return [Uint32Array.of(Math.round(layers * TOKEN_LAYER_DEPTH))];
  const head =
    family === "bert"
      ? checkpoint.head("bert.pooler.dense", "classifier", labels)
      : checkpoint.head("classifier.dense", "classifier.out_proj", labels);
  return [Uint32Array.of(0), ...head];
}
