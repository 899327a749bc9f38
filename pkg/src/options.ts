// The check on the options of a function that JavaScript alone reads.
import { VeracadeError } from "./error.js";

/** Refuses options that are not among `known`, and the absence of those that are `required`. */
export function checkOptions(owner: string, options: object, known: string[], required: string[]): void {
  const given = Object.entries(options ?? {}).flatMap(([name, value]) => (value === undefined ? [] : [name]));
  const unknown = given.find((name) => !known.includes(name) && !required.includes(name));
  if (unknown !== undefined) throw new VeracadeError("invalid_option", `${owner}: unknown option \`${unknown}\``);
  const missing = required.find((name) => !given.includes(name));
  if (missing !== undefined) throw new VeracadeError("invalid_option", `${owner}: \`${missing}\` is required`);
}
