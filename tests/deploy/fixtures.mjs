import { biographies, person } from "../../bench/text.mjs";

/** Seconds of Tier 1, and tens of megabytes of its memory. */
export const longRequest = () => ({ source: biographies(7_900_000), entities: [{ name: person(0).name }] });

/** Claims that all need the model. */
export function manyPairs(count) {
  const claims = Array.from({ length: count }, (_, index) => {
    const { name, city } = person(index);
    return `${name} got an education in ${city}.`;
  });
  return { source: biographies(200 * count), claims };
}
