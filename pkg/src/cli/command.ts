// What a command is, and what it is given.
import { createVerifier } from "../entries/node.js";
import { VeracadeError } from "../error.js";
import type { Verifier } from "../verifier.js";
import type { Flags, FlagValues } from "./flags.js";
import { readOptions } from "./options.js";

/** Ordered by gravity: a batch exits with its highest. */
export const EXIT = { passed: 0, failed: 1, badInput: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A row of the command table. A thrown `VeracadeError` is printed, and exits with 2. */
export interface Command {
  /** One line, with no full stop. */
  summary: string;
  /** The arguments after the command's name. */
  usage: string;
  /** A paragraph for `--help`, such as the fields of a request. */
  details?: string;
  flags: Flags;
  examples: string[];
  run(context: Context): Promise<ExitCode>;
}

/** One run of a command. */
export class Context {
  readonly name: string;
  readonly flags: FlagValues;
  /** The arguments that are not flags. */
  readonly files: string[];
  #verifier: Promise<Verifier> | undefined;

  constructor(name: string, flags: FlagValues, files: string[]) {
    this.name = name;
    this.flags = flags;
    this.files = files;
  }

  /** The value of a flag that takes one. */
  value(flag: string): string | undefined {
    const value = this.flags[flag];
    return typeof value === "string" ? value : undefined;
  }

  /** The value of a flag that takes a whole number from `min` to `max`. */
  integer(flag: string, min: number, max: number): number | undefined {
    const value = this.value(flag);
    if (value === undefined) return undefined;
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new VeracadeError("invalid_option", `--${flag}: expected a whole number from ${min} to ${max}`);
  }

  /** The verifier that `VERIFIER_FLAGS` describe, made once. */
  verifier(): Promise<Verifier> {
    this.#verifier ??= readOptions(this).then(createVerifier);
    return this.#verifier;
  }
}
