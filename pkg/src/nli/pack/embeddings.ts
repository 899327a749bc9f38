import type { Architecture } from "./config.js";
import type { Section } from "./sections.js";
import { TrellisEncoder } from "./trellis.js";
import { largestMagnitude, standardiseRows } from "./weights.js";

/** Bits a value for the token ids below each bound. Tokenizers number tokens from common to rare. */
type Bands = [bound: number, bits: number][];

const COARSE_BANDS: Bands = [
  [512, 8],
  [2048, 5],
  [8192, 4],
  [38000, 3],
  [Number.POSITIVE_INFINITY, 2],
];
const FINE_BANDS: Bands = [
  [4096, 8],
  [16384, 5],
  [100000, 4],
  [Number.POSITIVE_INFINITY, 3],
];
/** A vocabulary this large is of many languages, and a token that is rare in it may be common in its own. */
const MULTILINGUAL_TOKENS = 200_000;

/** A band's levels are fitted to about this many of its rows. */
const SAMPLE_ROWS = 512;
const FITTING_ROUNDS = 12;
/** From this many bits on, there are levels to spare for the outliers. */
const FULL_REACH_BITS = 6;

/** Quantises DeBERTa's token embeddings, which it overwrites. Layer normalisation follows, so a row needs no scale. */
export function packEmbeddings(rows: Float32Array, { width, epsilon }: Architecture): Section[] {
  standardiseRows(rows, width, epsilon);
  const bands = rows.length / width > MULTILINGUAL_TOKENS ? FINE_BANDS : COARSE_BANDS;
  return [subtractMeanRow(rows, width), ...packBands(rows, width, bands)];
}

/** Quantises BERT's token embeddings, which it overwrites. Positions are added to them, so each row keeps its scale. */
export function packScaledEmbeddings(rows: Float32Array, { width }: Architecture): Section[] {
  const mean = subtractMeanRow(rows, width);
  const scales = new Float32Array(rows.length / width);
  for (let token = 0; token < scales.length; token++) {
    const row = rows.subarray(token * width, (token + 1) * width);
    let squares = 0;
    for (let column = 0; column < width; column++) squares += (row[column] as number) ** 2;
    const scale = Math.sqrt(squares / width) || 1;
    for (let column = 0; column < width; column++) (row[column] as number) /= scale;
    scales[token] = scale;
  }
  return [mean, ...packBands(rows, width, FINE_BANDS), scales];
}

function packBands(rows: Float32Array, width: number, bounds: Bands): Section[] {
  const bands = bounds
    .map(([bound, bits], index) => ({
      values: rows.subarray((bounds[index - 1]?.[0] ?? 0) * width, bound * width),
      bits,
    }))
    .filter(({ values }) => values.length > 0);
  return [
    Uint32Array.from(bands.flatMap(({ values, bits }) => [values.length / width, bits])),
    ...bands.flatMap(({ values, bits }) => packBand(values, bits, width)),
  ];
}

function subtractMeanRow(rows: Float32Array, width: number): Float32Array {
  const sums = new Float64Array(width);
  for (let index = 0; index < rows.length; index++) (sums[index % width] as number) += rows[index] as number;
  const mean = Float32Array.from(sums, (sum) => sum / (rows.length / width));
  for (let index = 0; index < rows.length; index++) (rows[index] as number) -= mean[index % width] as number;
  return mean;
}

function packBand(values: Float32Array, bits: number, width: number): Section[] {
  const rows = Array.from({ length: values.length / width }, (_, row) =>
    values.subarray(row * width, (row + 1) * width),
  );
  const reach = largestMagnitude(values) || 1;
  const sample = rows.filter((_, row) => row % Math.ceil(rows.length / SAMPLE_ROWS) === 0);
  let levels = evenLevels(bits, reach);
  for (let round = 0; round < FITTING_ROUNDS; round++)
    levels = refit(levels, sample, new TrellisEncoder(levels, reach, width));

  const encoder = new TrellisEncoder(levels, reach, width);
  const rowBytes = (width * bits) / 8;
  const packed = new Uint8Array(rows.length * rowBytes);
  for (const [index, row] of rows.entries()) {
    encoder.encode(row);
    packBits(encoder.codes, bits, packed.subarray(index * rowBytes));
  }
  return [levels, packed];
}

/** Where fitting starts: close to the best even spacing for normally distributed values. */
function evenLevels(bits: number, reach: number): Float32Array {
  const count = 2 << bits;
  const span = bits >= FULL_REACH_BITS ? reach : 1 + bits / 2;
  return Float32Array.from({ length: count }, (_, level) => ((2 * level + 1) / count - 1) * span);
}

/** One round of Lloyd's algorithm: moves each level to the mean of the values that chose it. */
function refit(levels: Float32Array, rows: Float32Array[], encoder: TrellisEncoder): Float32Array {
  const [sums, counts] = [Float64Array.from(levels), new Float64Array(levels.length).fill(1)];
  for (const row of rows) {
    encoder.encode(row);
    encoder.chosen.forEach((level, column) => {
      (sums[level] as number) += row[column] as number;
      (counts[level] as number) += 1;
    });
  }
  return Float32Array.from(sums, (sum, level) => sum / (counts[level] as number)).sort();
}

/** Writes `bits` bits of each code, lowest bits first. */
function packBits(codes: Uint8Array, bits: number, out: Uint8Array): void {
  let [pending, pendingBits, written] = [0, 0, 0];
  for (const code of codes) {
    pending |= code << pendingBits;
    for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8) {
      out[written++] = pending;
      pending >>= 8;
    }
  }
}
