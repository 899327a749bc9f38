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
export default SOURCES.map(([name, source]) => ({
  name,
  method: "verifyEntities",
  request: (scale) => ({ source: source(SOURCE_LENGTH * scale), entities: entities(scale) }),
}));
