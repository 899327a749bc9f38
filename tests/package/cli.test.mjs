import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse, parseAllDocuments } from "yaml";
import { COMMANDS } from "../../pkg/dist/lib/cli/commands/index.js";
import { commandHelp } from "../../pkg/dist/lib/cli/help.js";
import { styled, Terminal } from "../../pkg/dist/lib/cli/terminal.js";
import { bin, manifest, runCli, tempFolder } from "../support/veracade.mjs";
import { MODEL_DIR, PAIR, TIER_ONE, TIER_TWO } from "./fixtures.mjs";

const ABSENT = { ...TIER_ONE, entities: [{ name: "Bartholomew Finch" }] };
const lines = (...requests) => requests.map((request) => `${JSON.stringify(request)}\n`).join("");
const parseLines = (text) => text.trimEnd().split("\n").map(JSON.parse);
const entities = (flags, input, env) => runCli(["entities", "--no-nli", ...flags], { input, env });

test("the exit code is 0 when all passed, 1 when not, 2 for bad input", async () => {
  assert.equal((await entities([], lines(TIER_ONE))).status, 0);
  assert.equal((await entities([], lines(ABSENT))).status, 1);
  const refused = await entities([], lines({ source: "x" }));
  assert.deepEqual([refused.status, refused.stdout], [2, ""]);
  assert.match(refused.stderr, /^veracade: standard input: .*entities/);
});

test("bad usage exits with 2 and one line that names the cause", async () => {
  for (const [args, cause] of [
    [["entitys"], /unknown command "entitys"/],
    [["constructor"], /unknown command/],
    [["entities", "--fromat", "json"], /--fromat/],
    [["entities", "--format", "xml"], /--format: expected text, json, yaml/],
    [["entities", "--jsonl", "--jobs", "0"], /--jobs: expected a whole number/],
    [["entities", "absent.json"], /absent\.json: there is no such file/],
    [["entities", "tests"], /it is a folder/],
    [["entities", "a.json", "b.json"], /one file/],
    [["entities"], /it is empty/],
    [["entities", "--jsonl"], /no requests/],
  ]) {
    const { status, stderr } = await runCli(args);
    assert.equal(status, 2, args.join(" "));
    assert.match(stderr, cause);
    assert.equal(stderr.trimEnd().split("\n").length, 1);
  }
});

test("an empty file of data is refused by name, and never taken for no file", async () => {
  const cwd = tempFolder({
    "empty.json": " \n",
    "source.txt": "Total: 12",
    "data.json": '{"total": 12}',
    "post.json": '{"record": {"total": 12}, "text": "The total is 12."}',
  });
  for (const args of [
    ["extraction", "empty.json", "--source", "source.txt"],
    ["extraction", "data.json", "--source", "source.txt", "--schema", "empty.json"],
    ["facts", "post.json", "--record", "empty.json"],
    ["facts", "post.json", "--rules", "empty.json"],
    ["facts", "post.json", "--calibration", "empty.json"],
  ]) {
    const { status, stderr } = await runCli([...args, "--no-nli"], { cwd });
    assert.deepEqual([status, stderr], [2, "veracade: empty.json: it is empty\n"], args.join(" "));
  }
});

test("help lists every command, and each has an example", async () => {
  const { stdout } = await runCli(["--help"]);
  for (const [name, command] of Object.entries(COMMANDS)) {
    assert.match(stdout, new RegExp(`^  ${name} `, "m"));
    assert.match(commandHelp(name, command), new RegExp(`Examples:\\n.*veracade ${name}`));
  }
  assert.equal((await runCli(["help", "predict"])).stdout, (await runCli(["predict", "-h"])).stdout);
  assert.equal((await runCli(["--version"])).stdout, `${manifest.version}\n`);
});

test("a bad line gives an error in its place, and the rest go on", async () => {
  const { status, stdout } = await entities(["--jsonl"], `${lines(TIER_ONE)}\n{oops\n${lines([], ABSENT)}`);
  const results = parseLines(stdout).map(({ passed, error }) => passed ?? [error.code, error.line]);
  assert.deepEqual(results, [true, ["invalid_input", 3], ["invalid_input", 4], false]);
  assert.equal(status, 2);
});

test("--jobs gives the same bytes in the same order", async () => {
  const input = lines(...Array.from({ length: 80 }, (_, index) => [TIER_TWO, {}, ABSENT][index] ?? TIER_ONE));
  const [one, three] = await Promise.all(["1", "3"].map((n) => runCli(["entities", "--jsonl", "-j", n], { input })));
  assert.equal(parseLines(one.stdout).length, 80);
  assert.deepEqual(three, one);
});

test("a batch answers each line before the next is sent", async () => {
  for (const jobs of ["1", "2"]) {
    const child = spawn(process.execPath, [bin, "entities", "--jsonl", "--jobs", jobs]);
    child.stdin.write(lines(TIER_ONE));
    const [reply] = await once(child.stdout, "data");
    assert.equal(JSON.parse(reply).passed, true);
    child.stdin.end();
    assert.deepEqual(await once(child, "close"), [0, null]);
  }
});

test("YAML output holds what JSON output does", async () => {
  const request = { source: "no \u009b\u202e 2024-01-05\n", entities: [{ name: "no \u009b\u202e 2024-01-05" }] };
  const expected = JSON.parse((await entities([], lines(request))).stdout);
  assert.deepEqual(parse((await entities(["-f", "yaml"], lines(request))).stdout), expected);
  const { stdout } = await entities(["-f", "yaml", "--jsonl"], lines(request, request));
  assert.deepEqual(
    parseAllDocuments(stdout).map((document) => document.toJS()),
    [expected, expected],
  );
});

test("no format and no message lets a control character through", async () => {
  const name = "Ida\x1b[2J\x07\u009b\u202e";
  const outputs = await Promise.all([
    ...["text", "json", "yaml"].map((format) =>
      entities(["-f", format], lines({ source: name, entities: [{ name }] })),
    ),
    runCli(["entities", `${name}.json`]),
  ]);
  for (const { stdout, stderr } of outputs) {
    assert.match(stdout + stderr, /Ida/);
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
  }
});

test("text output shows the status and the evidence, in colour only when asked", async () => {
  const plain = await entities(["-f", "text"], lines(TIER_ONE));
  assert.match(plain.stdout, /Zoë Müller +✓ supported +1 .*“Zoë Müller.*\nPassed: 1 supported\n$/s);
  assert.ok(!plain.stdout.includes("\x1b"));
  const coloured = await entities(["-f", "text"], lines(TIER_ONE), { FORCE_COLOR: "1" });
  assert.ok(coloured.stdout.includes("\x1b[32m✓ supported"));
});

test("a table wraps to the terminal, and counts wide characters twice", () => {
  const rows = [
    ["東京", "one two three four five"],
    [styled("red", "e\u0301"), "x".repeat(20)],
  ];
  assert.deepEqual(new Terminal(20, false).table(["A", "B"], rows).split("\n"), [
    "A     B",
    "東京  one two three",
    "      four five",
    `e\u0301     ${"x".repeat(14)}`,
    `      ${"x".repeat(6)}`,
  ]);
});

test("a config's model is found beside it, and a flag overrides the config", async () => {
  const folder = tempFolder({
    "config.yaml": "nli:\n  model: pack\n",
    "typo.json": '{"lokale": "de"}',
    "empty.yml": "",
  });
  symlinkSync(MODEL_DIR, join(folder, "pack"), "junction");
  const predict = (config, ...flags) =>
    runCli(["predict", "-c", join(folder, config), ...flags], { input: lines(PAIR) });
  assert.equal((await predict("config.yaml")).status, 0);
  assert.equal((await predict("empty.yml")).status, 0);
  assert.match((await predict("config.yaml", "--no-nli")).stderr, /turned off/);
  assert.match((await predict("typo.json")).stderr, /lokale/);
});
