import type { Command } from "./command.js";
import { HELP_FLAG } from "./flags.js";

const EXIT_CODES = "Exit codes: 0 everything passed, 1 something did not, 2 bad input or usage.";

export function generalHelp(commands: Record<string, Command>): string {
  return [
    "Checks what a language model wrote against the evidence it was given.",
    "Usage: veracade COMMAND [FILE|-] [FLAGS]",
    `Commands:\n${list(Object.entries(commands).map(([name, { summary }]) => [name, summary]))}`,
    examples([
      "veracade entities request.json",
      "veracade answer answers.jsonl --jobs 4 > results.jsonl",
      "veracade entities --help",
      "veracade --version",
    ]),
    EXIT_CODES,
  ].join("\n\n");
}

export function commandHelp(name: string, command: Command): string {
  const flags = Object.entries({ ...command.flags, ...HELP_FLAG }).map(
    ([flag, { value, short, help }]): [string, string] => [
      `${short ? `-${short}, ` : ""}--${flag}${value ? ` ${value}` : ""}`,
      help,
    ],
  );
  return [
    `${command.summary}.`,
    `Usage: veracade ${name} ${command.usage ? `${command.usage} ` : ""}[FLAGS]`,
    ...(command.details ? [command.details] : []),
    `Flags:\n${list(flags)}`,
    examples(command.examples),
    EXIT_CODES,
  ].join("\n\n");
}

function examples(lines: string[]): string {
  return `Examples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

function list(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join("\n");
}
