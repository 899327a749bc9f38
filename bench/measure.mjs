// Timing and printing that the benchmark's parts share.

/**
 * How long `work` takes, in milliseconds.
 * @param {() => unknown} work
 */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * The time of each task, by default its median. They take turns, so that a change of load falls on all of them.
 * @param {((round: number) => unknown)[]} tasks
 * @param {{rounds: number, warmUp: number, choose?: (times: number[]) => number}} plan
 */
export async function interleave(tasks, { rounds, warmUp, choose = median }) {
  const times = tasks.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [index, task] of tasks.entries()) times[index].push(await time(() => task(round)));
  }
  return times.map((all) => choose(all.slice(warmUp)));
}

/** @param {number} value */
export const milliseconds = (value) => `${value.toFixed(value < 10 ? 1 : 0)} ms`;
/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
/** @param {number} ratio */
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;

/**
 * Prints a titled Markdown table, whose first row is its header.
 * @param {string} title
 * @param {string[][]} rows
 */
export function printTable(title, [header, ...rows]) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const line = (/** @type {string[]} */ row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
  console.log(`\n## ${title}\n`);
  for (const row of [header, widths.map((width) => "-".repeat(width)), ...rows]) console.log(line(row));
}
