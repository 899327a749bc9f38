// The rules that put one fault at a time into a true extraction.

const DAYS_SHIFTED = 3;
const DAY_MS = 86_400_000;
const INVENTED_WORDS = ["Halden", "Corvo", "Marlowe", "Tamsin", "Verity", "Oskar"];

/** Every scalar of `data` as `{path, steps, value}`. */
function leaves(data, steps = []) {
  if (data === null) return [];
  if (typeof data !== "object") return [{ path: `/${steps.join("/")}`, steps, value: data }];
  return Object.entries(data).flatMap(([key, value]) => leaves(value, [...steps, key]));
}

function arrays(data, steps = []) {
  if (data === null || typeof data !== "object") return [];
  const inner = Object.entries(data).flatMap(([key, value]) => arrays(value, [...steps, key]));
  return Array.isArray(data) ? [{ path: `/${steps.join("/")}`, steps, value: data }, ...inner] : inner;
}

function replaced(data, steps, value) {
  const copy = structuredClone(data);
  steps.slice(0, -1).reduce((node, step) => node[step], copy)[steps.at(-1)] = value;
  return copy;
}

/** Values of one sort can be mistaken for each other. */
function sort(value) {
  if (typeof value !== "string") return typeof value;
  if (/^\d{4}-\d\d(-\d\d)?$/.test(value)) return "date";
  if (value.includes("@")) return "email";
  return /\d/.test(value) ? "code" : "words";
}

/** A value that the source does not have: a digit, day, flag or word changed. */
function altered(value, seed) {
  switch (sort(value)) {
    case "boolean":
      return !value;
    case "date":
      if (value.length === "2026-01".length) return value.replace(/^\d{4}/, (year) => String(year - 1));
      return new Date(Date.parse(value) + DAYS_SHIFTED * DAY_MS).toISOString().slice(0, 10);
    case "number":
      return Number(altered(`${value}`, seed));
    case "code":
      return value.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 1) % 10));
    default:
      return value.replace(/[\p{L}]+/u, INVENTED_WORDS[seed % INVENTED_WORDS.length]);
  }
}

const column = (leaf) => leaf.path.replace(/\/\d+/g, "/*");
const isInScalarArray = (leaf) => /^\d+$/.test(leaf.steps.at(-1));

function differ(a, b) {
  const [x, y] = [a, b].map((leaf) => String(leaf.value).toLowerCase());
  return typeof a.value === "string" ? !x.includes(y) && !y.includes(x) : x !== y;
}

/** The nearest other leaf of the same sort that passes `test`. */
function donor(all, index, test) {
  const leaf = all[index];
  const others = all
    .map((other, at) => ({ other, distance: Math.abs(at - index) }))
    .sort((a, b) => a.distance - b.distance);
  return others
    .map(({ other }) => other)
    .find((other) => sort(other.value) === sort(leaf.value) && differ(leaf, other) && test(other));
}

/** Faulty copies of `data`, each as `{kind, data, paths}`: the fields at `paths` are false. */
export function falseFields(data) {
  const all = leaves(data);
  const single = all.flatMap((leaf, index) => {
    const values = {
      "altered value": altered(leaf.value, index),
      "another field's value":
        sort(leaf.value) === "boolean"
          ? undefined
          : donor(all, index, (other) => column(other) !== column(leaf))?.value,
      "another row's value": isInScalarArray(leaf)
        ? undefined
        : donor(all, index, (other) => column(other) === column(leaf))?.value,
    };
    const made = Object.entries(values).filter(([, value]) => value !== undefined && value !== leaf.value);
    return made.map(([kind, value]) => ({ kind, data: replaced(data, leaf.steps, value), paths: [leaf.path] }));
  });
  const swapped = all.flatMap((leaf, index) => {
    const other = donor(
      all,
      index,
      (other) => all.indexOf(other) > index && other.steps.slice(0, -1).join() === leaf.steps.slice(0, -1).join(),
    );
    if (!other || isInScalarArray(leaf) || sort(leaf.value) === "boolean") return [];
    const exchanged = replaced(replaced(data, leaf.steps, other.value), other.steps, leaf.value);
    return [{ kind: "two fields swapped", data: exchanged, paths: [leaf.path, other.path] }];
  });
  const doubled = arrays(data).map(({ path, steps, value }) => ({
    kind: "row given twice",
    data: replaced(data, steps, [...value, value[0]]),
    paths: leaves(value[0]).map((leaf) => `${path}/${value.length}${leaf.steps.length ? leaf.path : ""}`),
  }));
  return [...single, ...swapped, ...doubled];
}

/** Incomplete copies of `data`, each as `{kind, data, path}`: something is missing at `path`. */
export function gaps(data) {
  const nulls = leaves(data).filter((leaf) => !isInScalarArray(leaf));
  const rows = arrays(data).filter(({ value }) => value.length > 1);
  return [
    ...nulls.map(({ path, steps }) => ({ kind: "field left null", data: replaced(data, steps, null), path })),
    ...rows.flatMap(({ path, steps, value }) =>
      value.map((_, index) => ({ kind: "row dropped", data: replaced(data, steps, value.toSpliced(index, 1)), path })),
    ),
  ];
}
