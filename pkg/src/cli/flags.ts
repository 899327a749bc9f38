import { parseArgs } from "node:util";
import { messageOf, VeracadeError } from "../error.js";

/** A flag takes a value if it names one, such as `FILE`; otherwise it is a switch. */
export interface Flag {
  value?: string;
  short?: string;
  help: string;
}

/** By long name. */
export type Flags = Record<string, Flag>;
export type FlagValues = Record<string, string | boolean | undefined>;

export const HELP_FLAG: Flags = { help: { short: "h", help: "Show this help" } };

/** The command is the first argument. */
export function findCommandName(args: string[]): { name: string | undefined; rest: string[] } {
  const [first, ...rest] = args;
  return first === undefined || first.startsWith("-") ? { name: undefined, rest: args } : { name: first, rest };
}

export function parseFlags(args: string[], known: Flags): { flags: FlagValues; files: string[] } {
  const options = Object.fromEntries(
    Object.entries({ ...known, ...HELP_FLAG }).map(([name, { value, short }]) => [
      name,
      { type: value ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
    ]),
  );
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { flags: values as FlagValues, files: positionals };
  } catch (error) {
    const [fault] = messageOf(error).split(/\.\s/);
    throw new VeracadeError("invalid_option", `${fault}; flags follow the command, and --help lists them`);
  }
}
