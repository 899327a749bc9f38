// Repeatable prose for the benchmark. No two sentences in a row share their names or numbers.

const GIVEN = "Amara Bruno Chiara Dmitri Elena Farid Greta Hiro Imogen Jonas Keira Lucas Maren".split(" ");
const STEMS = "Ash Brook Cald Dun Elm Fair Glen Hart Ives Kirk Lang Marsh North Oak Pen Red Stan".split(" ");
const ENDINGS = "ford ton well by wick more ley worth field dale combe".split(" ");
const ROLES = ["engineer", "surgeon", "architect", "historian", "pilot", "chemist", "translator"];
const CITIES = ["Lisbon", "Osaka", "Nairobi", "Bergen", "Adelaide", "Quito", "Tallinn", "Calgary", "Leeds"];

/**
 * The facts about one invented person, and a paragraph that states them.
 * @param {number} index
 */
export function person(index) {
  const pick = (/** @type {string[]} */ words) => words[index % words.length];
  const [given, role, city] = [GIVEN, ROLES, CITIES].map(pick);
  const name = `${given} ${pick(STEMS)}${pick(ENDINGS)}`;
  const [born, staff] = [1931 + (index % 67), 12 + ((index * 37) % 900)];
  const paragraph =
    `${name} was born in ${born} and trained in ${city} as a consulting ${role}. ` +
    `After a long dispute over funding, ${given} left to run a laboratory with ${staff} staff.`;
  return { name, role, city, born, staff, paragraph };
}

/**
 * The paragraphs about people from `first` on, until there are `length` characters.
 * @param {number} length
 */
export function biographies(length, first = 0) {
  let text = "";
  for (let index = first; text.length < length; index++) text += `${person(index).paragraph}\n\n`;
  return text;
}
