import { biographies, person } from "../text.mjs";

const SOURCE_LENGTH = 100_000;
const ENTITIES = 50;
/** Spreads the entities over the whole source. */
const STRIDE = 12;

/** @param {number} scale */
function entities(scale) {
  return Array.from({ length: ENTITIES * scale }, (_, index) => {
    const { name, born, city } = person(index * STRIDE);
    // One name in five is not in the source, so that the search for near misses runs too.
    return { name: index % 5 === 0 ? `${name}e` : name, type: "person", properties: { born, trained_in: city } };
  });
}

/** @type {[name: string, source: (length: number) => string][]} */
const SOURCES = [
  ["50 entities, 100 KB of prose", biographies],
  ["the same on one line", (length) => biographies(length).replace(/\.\s+/g, " ")],
  ["the same on one repeated paragraph", (length) => "".padEnd(length, `${person(STRIDE).paragraph}\n`)],
];

/** @type {import("../jobs.mjs").JobCase[]} */
export default [
  ...SOURCES.map(([name, source]) => ({
    name,
    method: /** @type {const} */ ("verifyEntities"),
    request: (/** @type {number} */ scale) => ({ source: source(SOURCE_LENGTH * scale), entities: entities(scale) }),
  })),
  {
    name: "290 entities in 133 KB, with values that recur",
    method: "verifyEntities",
    request: (scale) => {
      const ferries = Array.from({ length: 2200 * scale }, (_, index) => ({
        name: person(index).name,
        properties: { carried: 40 + (index % 300), year: 1990 + (index % 35) },
      }));
      const told = ferries.map(
        ({ name, properties }) => `The ferry of ${name} carried ${properties.carried} crates in ${properties.year}.`,
      );
      return { source: told.join(" "), entities: ferries.filter((_, index) => index % 7 === 0).slice(0, 290 * scale) };
    },
  },
];
