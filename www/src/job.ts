// What a tab is made of, and the one shape in which every job's result is shown.
import type { CallOptions, Evidence, Status, Usage, Verifier } from "./veracade.js";

/** The text of each input, by its name. */
export type Texts<Name extends string = string> = Record<Name, string>;

/** One editable field. Its name is that of the request's field. */
export interface Input<Name extends string = string> {
  name: Name;
  label: string;
  /** `code` has fixed-width letters; `short` shares its row and takes no file. */
  look?: "code" | "short";
}

/** A stretch of one input. */
export interface Place {
  input: string;
  start: number;
  end: number;
}

/** One thing that was checked. */
export interface Item {
  label: string;
  status: Status;
  /** The job's own word for the status, if it has one. */
  verdict?: string;
  tier: number | null | undefined;
  reason: string;
  /** What its writer should change. */
  advice?: string[];
  /** Where the model's output says it. */
  claim?: Place | undefined;
  evidence: Place[];
  /** It belongs to the item before it that is not nested. */
  nested?: boolean;
}

export interface Outcome {
  passed: boolean;
  /** What to say in place of "Passed" or "Not passed". */
  headline?: string;
  items: Item[];
  notes?: string[];
  usage?: Usage;
}

type Method = Extract<keyof Verifier, `verify${string}`>;

interface JobOf<Name extends string, Called extends Method> {
  id: string;
  title: string;
  blurb: string;
  method: Called;
  inputs: Input<Name>[];
  examples: Record<string, Texts<NoInfer<Name>>>;
  request(texts: Texts<Name>): Parameters<Verifier[Called]>[0];
  outcome(result: Awaited<ReturnType<Verifier[Called]>>, texts: Texts<Name>): Outcome;
}

/** A tab, with its job's own types erased. */
export interface Job extends Omit<JobOf<string, Method>, "request" | "outcome"> {
  request(texts: Texts): object;
  outcome(result: unknown, texts: Texts): Outcome;
}

/** Checks a tab's description against its method's types. */
export function defineJob<Name extends string, Called extends Method>(job: JobOf<Name, Called>): Job {
  return job as Job;
}

export function runJob(job: Job, verifier: Verifier, request: object, options: CallOptions): Promise<unknown> {
  return verifier[job.method](request as never, options);
}

/** Evidence as places in one input. */
export function placesIn(input: string, evidence: Evidence[]): Place[] {
  return evidence.map(({ start, end }) => ({ input, start, end }));
}
