// What a tab is made of.
import type { Review } from "./review.js";
import type { CallOptions, Verifier } from "./veracade.js";

/** The text of each input, by its name. */
export type Texts<Name extends string = string> = Record<Name, string>;

/** One editable field. Its name is that of the request's field. */
export interface Input<Name extends string = string> {
  name: Name;
  label: string;
  /** `code` has fixed-width letters; `short` shares its row and takes no file. */
  look?: "code" | "short";
  placeholder?: string;
  isJson?: boolean;
  isOptional?: boolean;
  /** It adjusts the check, so replacing it does not clear the rest of an example. */
  isSetting?: boolean;
  /** It may be empty if the request has one of these fields. */
  unless?: string[];
  /** The input that gives the language of a file opened here. */
  language?: string;
  /** For a field that is neither plain text nor JSON. */
  codec?: { read(text: string): unknown; write(value: unknown): string };
}

/** A stretch of one input. */
export interface Place {
  input: string;
  start: number;
  end: number;
}

/** An input that cannot be read, or is still empty. */
export class InputError extends Error {
  readonly place: Place | undefined;
  readonly isEmpty: boolean;

  constructor(message: string, { place, isEmpty = false }: { place?: Place | undefined; isEmpty?: boolean } = {}) {
    super(message);
    this.place = place;
    this.isEmpty = isEmpty;
  }
}

type Method = Extract<keyof Verifier, `verify${string}`>;

interface JobOf<Name extends string, Called extends Method> {
  id: string;
  title: string;
  blurb: string;
  method: Called;
  inputs: Input<Name>[];
  examples: Record<string, Partial<Texts<NoInfer<Name>>>>;
  /** Fields of the request that no input gives. */
  defaults?: Partial<Parameters<Verifier[Called]>[0]>;
  review(request: never, result: Awaited<ReturnType<Verifier[Called]>>): Review;
}

/** A tab, with its job's own types erased. */
export interface Job extends Omit<JobOf<string, Method>, "defaults" | "review"> {
  defaults?: object;
  review(request: object, result: unknown): Review;
}

/** Checks a tab's description against its method's types. */
export function defineJob<Name extends string, Called extends Method>(job: JobOf<Name, Called>): Job {
  return job as Job;
}

export function runJob(job: Job, verifier: Verifier, request: object, options: CallOptions): Promise<unknown> {
  return verifier[job.method](request as never, options);
}
