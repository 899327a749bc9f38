import type { Architecture } from "./config.js";
import type { Section } from "./sections.js";
import { standardiseRows } from "./weights.js";

/** Bits a value for the token ids below each bound. SentencePiece numbers tokens from common to rare. */
const BANDS: [bound: number, bits: number][] = JSON.parse(process.env.BANDS ?? "[[1024,8],[8192,5],[32768,4],[1e9,3]]");

/** Values are sorted into this many bins before levels are fitted to them. */
const BINS = 1 << 14;
const FITTING_ROUNDS = 200;

/** Quantises the token embeddings, which it overwrites. Layer normalisation follows them, so a row needs no scale. */
export function packEmbeddings(rows: Float32Array, { width, epsilon }: Architecture): Section[] {
  standardiseRows(rows, width, epsilon);
  const mean = subtractMeanRow(rows, width);
  const bands = BANDS.map(([bound, bits], index) => {
    const values = rows.subarray((BANDS[index - 1]?.[0] ?? 0) * width, bound * width);
    return { values, bits };
  }).filter(({ values }) => values.length > 0);
  return [
    mean,
    Uint32Array.from(bands.flatMap(({ values, bits }) => [values.length / width, bits])),
    ...bands.flatMap(({ values, bits }) => packBand(values, bits)),
  ];
}

function subtractMeanRow(rows: Float32Array, width: number): Float32Array {
  const sums = new Float64Array(width);
  for (let index = 0; index < rows.length; index++) (sums[index % width] as number) += rows[index] as number;
  const mean = Float32Array.from(sums, (sum) => sum / (rows.length / width));
  for (let index = 0; index < rows.length; index++) (rows[index] as number) -= mean[index % width] as number;
  return mean;
}

function packBand(values: Float32Array, bits: number): Section[] {
  let reach = 1e-9;
  for (let i = 0; i < values.length; i++) reach = Math.max(reach, Math.abs(values[i] as number));
  const binOf = (v: number) => Math.round(((v / reach + 1) / 2) * (BINS - 1));
  const centre = (b: number) => ((2 * b) / (BINS - 1) - 1) * reach;
  const counts = new Float64Array(BINS);
  for (let i = 0; i < values.length; i++) counts[binOf(values[i])]++;
  const n = 1 << bits;
  const span = bits == 8 ? reach : Math.min(reach, 1 + bits / 2);
  const levels = Float32Array.from({ length: n }, (_, i) => ((2 * i + 1) / n - 1) * span);
  const codeOf = new Uint8Array(BINS);
  for (let r = 0; r < FITTING_ROUNDS; r++) {
    const s = new Float64Array(n), c = new Float64Array(n);
    for (let b = 0, k = 0; b < BINS; b++) {
      while (k + 1 < n && centre(b) > (levels[k] + levels[k + 1]) / 2) k++;
      codeOf[b] = k; s[k] += counts[b] * centre(b); c[k] += counts[b];
    }
    for (let k = 0; k < n; k++) if (c[k]) levels[k] = s[k] / c[k];
  }
  const codes = new Uint8Array((values.length * bits) / 8);
  for (let i = 0, bit = 0; i < values.length; i++, bit += bits) {
    const w = codeOf[binOf(values[i])] << (bit & 7);
    codes[bit >> 3] |= w; if (w >> 8) codes[(bit >> 3) + 1] |= w >> 8;
  }
  return [levels, codes];
}
