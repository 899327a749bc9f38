// From a tab's inputs to a request, and from a request to its inputs.
import { type Input, InputError, type Job, type Texts } from "./job.js";
import { formatJson, isObject, readJson } from "./json.js";

/** It holds the fields of an opened request that have no input of their own, and is hidden while it has none. */
export const OTHER_FIELDS: Input = {
  name: "other_fields",
  label: "Other fields of the request",
  look: "code",
  isJson: true,
  isSetting: true,
  isOptional: true,
};

export function inputsOf(job: Job): Input[] {
  return [...job.inputs, OTHER_FIELDS];
}

/** The text of every input: empty, unless it is given. */
export function allTexts(job: Job, given: Partial<Texts> = {}): Texts {
  return Object.fromEntries(inputsOf(job).map(({ name }) => [name, given[name] ?? ""]));
}

/** The inputs that must be filled before anything can be checked. */
function missing(job: Job, request: object): Input[] {
  return job.inputs.filter(
    ({ name, isOptional, unless = [] }) => !isOptional && ![name, ...unless].some((field) => field in request),
  );
}

export function requestOf(job: Job, texts: Texts): object {
  const read = (input: Input) => {
    const text = texts[input.name] ?? "";
    if (input.codec) return input.codec.read(text);
    if (input.isJson) return readJson(input, text);
    return input.look === "short" ? text.trim() : text;
  };
  const filled = inputsOf(job).filter(({ name }) => texts[name]?.trim());
  const { [OTHER_FIELDS.name]: others = {}, ...fields } = Object.fromEntries(
    filled.map((input) => [input.name, read(input)]),
  );
  if (!isObject(others)) throw new InputError(`${OTHER_FIELDS.label} must be a JSON object.`);
  const request = { ...job.defaults, ...others, ...fields };
  const empty = missing(job, request).map(({ label }) => `“${label}”`);
  if (empty.length > 0) throw new InputError(`Fill in ${empty.join(" and ")} to start.`, { isEmpty: true });
  return request;
}

/** The text of every input, if the value is a whole request rather than the content of one input. */
export function textsOf(job: Job, request: unknown): Texts | undefined {
  if (!isObject(request) || missing(job, request).length > 0) return undefined;
  const texts = allTexts(job);
  const others = Object.entries(request).filter(([name, value]) => {
    const input = job.inputs.find((one) => one.name === name);
    if (!input) return true;
    if (value === null) return false;
    const text = input.codec ? input.codec.write(value) : input.isJson ? formatJson(value) : value;
    if (typeof text === "string") texts[name] = text;
    return typeof text !== "string";
  });
  return others.length > 0 ? { ...texts, [OTHER_FIELDS.name]: formatJson(Object.fromEntries(others)) } : texts;
}
