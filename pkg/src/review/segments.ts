// Marks that may overlap, as runs of text that do not.

export interface Segment<Mark> {
  text: string;
  start: number;
  /** Those that cover it, in the order given. */
  marks: Mark[];
}

/** Cuts a text wherever a mark starts or ends. */
export function segments<Mark extends { start: number; end: number }>(text: string, marks: Mark[]): Segment<Mark>[] {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const runs = cuts
    .slice(0, -1)
    .map((start, at) => ({ text: text.slice(start, cuts[at + 1]), start, marks: [] as Mark[] }));
  const runAt = new Map(cuts.map((cut, at) => [cut, at]));
  for (const mark of marks) {
    for (const run of runs.slice(runAt.get(mark.start), runAt.get(mark.end))) run.marks.push(mark);
  }
  return runs;
}
