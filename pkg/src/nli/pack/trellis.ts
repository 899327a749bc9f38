// Trellis-coded quantisation: a quarter less squared error than rounding to the nearest level, in the same bits.
//
// A code of n bits chooses among 2ⁿ⁺¹ levels, which are dealt in turn into four subsets. Its lowest bit, with those of
// the two codes before it, picks the subset; its other bits pick the level within it. The encoder searches for the
// best run of lowest bits over a whole row. nli/pack/src/embeddings.rs is the decoder.

/** The subset for each run of three lowest bits, the latest lowest. */
const SUBSET_OF_PATH = Uint8Array.of(0, 2, 1, 3, 2, 0, 3, 1);
const SUBSETS = 4;
/** A state is the last two lowest bits. */
const STATES = 4;
/** The nearest levels are tabulated at this many points. */
const GRID_POINTS = 1 << 14;

/** Encodes rows of one width, whose values lie within ±`reach`, on ascending `levels`. */
export class TrellisEncoder {
  /** The code of each value of the last row. */
  readonly codes: Uint8Array;
  /** The index of the level that each of those codes stands for. */
  readonly chosen: Uint16Array;
  readonly #levels: Float32Array;
  readonly #reach: number;
  /** The nearest level of each subset, at each point of the grid. */
  readonly #nearest = new Uint16Array(GRID_POINTS * SUBSETS);
  /** The best path into each state, at each value. */
  readonly #paths: Uint8Array;

  constructor(levels: Float32Array, reach: number, width: number) {
    this.#levels = levels;
    this.#reach = reach;
    this.codes = new Uint8Array(width);
    this.chosen = new Uint16Array(width);
    this.#paths = new Uint8Array(width * STATES);
    for (let subset = 0; subset < SUBSETS; subset++) this.#tabulate(subset);
  }

  /** Fills `codes` and `chosen` for a row, by the Viterbi algorithm. */
  encode(row: Float32Array): void {
    let state = this.#findPaths(row);
    for (let column = row.length - 1; column >= 0; column--) {
      const path = this.#paths[column * STATES + state] as number;
      const level = this.#nearest[this.#gridOffset(row[column] as number) + (SUBSET_OF_PATH[path] as number)] as number;
      this.chosen[column] = level;
      this.codes[column] = (Math.floor(level / SUBSETS) << 1) | (path & 1);
      state = path >> 1;
    }
  }

  /** Returns the state in which the best path ends. */
  #findPaths(row: Float32Array): number {
    let costs = new Float64Array(STATES).fill(Number.POSITIVE_INFINITY, 1);
    let next = new Float64Array(STATES);
    const errors = new Float64Array(SUBSETS);
    const costOf = (path: number) => (costs[path >> 1] as number) + (errors[SUBSET_OF_PATH[path] as number] as number);
    for (let column = 0; column < row.length; column++) {
      const value = row[column] as number;
      const offset = this.#gridOffset(value);
      for (let subset = 0; subset < SUBSETS; subset++) {
        const error = value - (this.#levels[this.#nearest[offset + subset] as number] as number);
        errors[subset] = error * error;
      }
      for (let state = 0; state < STATES; state++) {
        const path = state + STATES * Number(costOf(state + STATES) < costOf(state));
        this.#paths[column * STATES + state] = path;
        next[state] = costOf(path);
      }
      const spare = costs;
      costs = next;
      next = spare;
    }
    return costs.indexOf(Math.min(...costs));
  }

  #gridOffset(value: number): number {
    return (((value / this.#reach + 1) * ((GRID_POINTS - 1) / 2) + 0.5) | 0) * SUBSETS;
  }

  #tabulate(subset: number): void {
    let level = subset;
    const midpoint = () => ((this.#levels[level] as number) + (this.#levels[level + SUBSETS] as number)) / 2;
    for (let point = 0; point < GRID_POINTS; point++) {
      const value = ((2 * point) / (GRID_POINTS - 1) - 1) * this.#reach;
      while (level + SUBSETS < this.#levels.length && value > midpoint()) level += SUBSETS;
      this.#nearest[point * SUBSETS + subset] = level;
    }
  }
}
