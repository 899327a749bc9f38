// Seeded generation. VERACADE_SEED moves every test to other cases, and VERACADE_ROUNDS multiplies their number.

const FIRST_SEED = Number(process.env.VERACADE_SEED ?? 1);
const ROUNDS = Number(process.env.VERACADE_ROUNDS ?? 1);

/** A repeatable source of choices. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  between(least, most) {
    return least + this.below(most - least + 1);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  list(least, most, make) {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  shuffle(items) {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }
}

/** Checks a property on `count` generated cases. A failure names its seed and shows its case. */
export async function forAll(count, generate, check) {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + count * ROUNDS; seed++) {
    const input = generate(new Random(seed));
    try {
      await check(input);
    } catch (cause) {
      throw new Error(`seed ${seed}: ${cause.message}\n${JSON.stringify(input)}`, { cause });
    }
  }
}
