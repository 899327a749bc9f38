import { biographies, person } from "../../bench/text.mjs";

/** Seconds of Tier 1, and tens of megabytes of its memory. */
export function longRequest() {
  const people = Array.from({ length: 2000 }, (_, index) => person(index));
  const entities = people.map(({ name, born, staff }) => ({ name, properties: { born, staff } }));
  return { source: biographies(7_900_000), entities };
}

/** Claims that all need the model. */
export function manyPairs(count) {
  const claims = Array.from({ length: count }, (_, index) => {
    const { name, city } = person(index);
    return `${name} got an education in ${city}.`;
  });
  return { source: biographies(200 * count), claims };
}
