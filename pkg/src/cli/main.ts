#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { VeracadeError } from "../error.js";
import { Context, EXIT, type ExitCode } from "./command.js";
import { COMMANDS } from "./commands/index.js";
import { findCommandName, parseFlags } from "./flags.js";
import { commandHelp, generalHelp } from "./help.js";
import { print, stdout, warn } from "./output.js";

async function main(args: string[]): Promise<ExitCode> {
  const { name, rest } = findCommandName(args[0] === "help" ? [...args.slice(1), "--help"] : args);
  if (name === undefined) return withoutCommand(rest);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) {
    throw new VeracadeError("invalid_input", `unknown command "${name}"; try ${Object.keys(COMMANDS).join(", ")}`);
  }
  const { flags, files } = parseFlags(rest, command.flags);
  if (flags.help) {
    await print(commandHelp(name, command));
    return EXIT.passed;
  }
  return command.run(new Context(name, flags, files));
}

async function withoutCommand(args: string[]): Promise<ExitCode> {
  const { flags } = parseFlags(args, { version: { short: "v", help: "Print the version" } });
  if (flags.version) {
    const manifest = JSON.parse(readFileSync(new URL("../../../../package.json", import.meta.url), "utf8"));
    await print(manifest.version);
  } else if (flags.help) {
    await print(generalHelp(COMMANDS));
  } else {
    console.error(generalHelp(COMMANDS));
    return EXIT.badInput;
  }
  return EXIT.passed;
}

stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` closing the pipe needs no message, but the rest was not checked, so it did not pass.
  if (error.code !== "EPIPE") warn(`cannot write the result: ${error.message}`);
  process.exit(EXIT.badInput);
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof VeracadeError) warn(error.message);
  else console.error(error);
  process.exitCode = EXIT.badInput;
}
