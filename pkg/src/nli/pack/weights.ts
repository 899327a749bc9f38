import { type Architecture, LANES } from "./config.js";
import type { Section } from "./sections.js";

const INT8_MAX = 127;
const INT16_MAX = 32767;

/** Quantises a linear layer, given a row for each output, to 8 bits with a scale for each output. */
export function packLinear(weights: Float32Array, bias: Float32Array): Section[] {
  const inputs = weights.length / bias.length;
  const quantised = new Int8Array(weights.length);
  const scales = new Float32Array(bias.length);
  for (let output = 0; output < bias.length; output++) {
    const row = weights.subarray(output * inputs, (output + 1) * inputs);
    const scale = scaleFor(row, INT8_MAX);
    scales[output] = scale;
    // The kernel reads a panel of eight outputs at a time, two inputs of each.
    const column = output % LANES;
    const first = (output - column) * inputs + 2 * column;
    for (let input = 0; input < inputs; input++) {
      quantised[first + (input & ~1) * LANES + (input & 1)] = Math.round((row[input] as number) / scale);
    }
  }
  return [quantised, scales, bias];
}

/** Normalises the relative-position embeddings, and works out which of them each distance uses. */
export function packRelativePositions(
  rows: Float32Array,
  gain: Float32Array,
  bias: Float32Array,
  model: Architecture,
): Section[] {
  const { width, maxTokens, epsilon } = model;
  standardiseRows(rows, width, epsilon);
  const values = rows.map((value, index) => value * (gain[index % width] as number) + (bias[index % width] as number));
  return [
    Uint16Array.from({ length: 2 * maxTokens - 1 }, (_, index) => positionOf(index + 1 - maxTokens, model)),
    ...packHalves(values),
  ];
}

/** Quantises values to 16 bits, with one scale. */
export function packHalves(values: Float32Array): Section[] {
  const scale = scaleFor(values, INT16_MAX);
  return [Int16Array.from(values, (value) => Math.round(value / scale)), Float32Array.of(scale)];
}

/** Gives each row a mean of 0 and a variance of 1, as layer normalisation does. */
export function standardiseRows(rows: Float32Array, width: number, epsilon: number): void {
  for (let start = 0; start < rows.length; start += width) {
    let [sum, squares] = [0, 0];
    for (let index = start; index < start + width; index++) {
      const value = rows[index] as number;
      sum += value;
      squares += value * value;
    }
    const mean = sum / width;
    const factor = 1 / Math.sqrt(Math.max(squares / width - mean * mean, 0) + epsilon);
    for (let index = start; index < start + width; index++) rows[index] = ((rows[index] as number) - mean) * factor;
  }
}

/** DeBERTa's buckets: one for each near distance, then logarithmically wider. */
function positionOf(distance: number, { positionRows, maxTokens }: Architecture): number {
  const positionBuckets = positionRows / 2;
  const near = positionBuckets >> 1;
  const magnitude = Math.abs(distance);
  const share = Math.log(magnitude / near) / Math.log((maxTokens - 1) / near);
  const bucket = magnitude <= near ? magnitude : near + Math.ceil(share * (near - 1));
  return Math.min(Math.max(positionBuckets + Math.sign(distance) * bucket, 0), 2 * positionBuckets - 1);
}

function scaleFor(values: Float32Array, limit: number): number {
  return Math.fround(largestMagnitude(values) / limit) || 1;
}

/** The largest absolute value. */
export function largestMagnitude(values: Float32Array): number {
  let largest = 0;
  for (let index = 0; index < values.length; index++) largest = Math.max(largest, Math.abs(values[index] as number));
  return largest;
}
