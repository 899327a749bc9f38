import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { readLines } from "../../pkg/dist/lib/cli/input.js";
import { parseData } from "../../pkg/dist/lib/cli/parse.js";
import { runCli, tempFolder } from "../support/veracade.mjs";
import { TIER_ONE } from "./fixtures.mjs";

const JSON_TEXT = `${JSON.stringify(TIER_ONE, null, 2)}\n`;
const YAML_TEXT = `source: ${TIER_ONE.source}\nentities:\n  - name: Zoë Müller\n`;
const JSONL_TEXT = `${JSON.stringify(TIER_ONE)}\n`.repeat(2);
const WINDOWS_1252 = { "€": "\x80", "–": "\x96", "“": "\x93", "”": "\x94" };

const SAVINGS = {
  "byte order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "blank lines": (text) => `\n${text.replaceAll("\n", "\n  \n")}`,
  "a code fence": (text) => `\`\`\`\n${text}\`\`\`\n`,
  "no last line end": (text) => text.trimEnd(),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 with no mark": (text) => Buffer.from(text, "utf16le"),
  "Windows-1252": (text) => Buffer.from([...text].map((c) => WINDOWS_1252[c] ?? c).join(""), "latin1"),
};

const check = (name, content) => runCli(["entities", join(tempFolder({ [name]: content }), name), "--no-nli"]);

for (const [name, text] of Object.entries({ "a.json": JSON_TEXT, "a.YML": YAML_TEXT, "a.jsonl": JSONL_TEXT })) {
  test(`${name} gives the same result however it was saved`, async () => {
    const clean = await check(name, text);
    assert.equal(clean.status, 0);
    for (const [saving, save] of Object.entries(SAVINGS)) {
      const { stdout, stderr } = await check(name, save(text));
      assert.equal(stdout, clean.stdout, saving);
      assert.match(stderr, saving === "Windows-1252" ? /read as Windows-1252/ : /^$/);
    }
  });
}

test("data is read as models and people write it", async () => {
  for (const [text, path, expected] of [
    ['Here it is:\n```json\n{"a": 1}\n```\nAnything else?', "-", { a: 1 }],
    ["```yaml\r\na: 1\r\n```", "reply.txt", { a: 1 }],
    ['// note\n{"a": "http://b, ]", /* c */ "d": [1,],}', "-", { a: "http://b, ]", d: [1] }],
    ['{"a": 9007199254740993, "b": 0.12345678901234567}', "-", { a: "9007199254740993", b: 0.12345678901234566 }],
    ["zip: 02134\nid: 9007199254740993\nn: 0.5\nc: no", "-", { zip: "02134", id: "9007199254740993", n: 0.5, c: "no" }],
    ["a: |\n  ```js\n  x\n  ```\n", "a.yaml", { a: "```js\nx\n```\n" }],
    ["---\na: 1\n---\n", "a.yaml", { a: 1 }],
    ["# only a comment\n", "a.yaml", undefined],
  ]) {
    assert.deepEqual(await parseData(text, path), expected);
  }
});

test("a file that cannot be read gets a message with the cause", async () => {
  for (const [name, content, cause] of [
    ["a.json", '{\n  "source": "x"\n  "entities": []\n}', /a\.json: not valid JSON: .* at line 3, column 3/],
    ["a.json", '{"api_key": "a long secret",\n"age": NaN, "b": "more text"}', /JSON has no NaN at line 2, column 8\n/],
    ["a.yaml", "source:\u00a0a\nentities: []\n", /no-break space/],
    ["a.json", JSONL_TEXT, /--jsonl/],
    ["a.json", `[${JSON_TEXT}]`, /not a list/],
    ["a.yaml", "source: a\nsource: b\n", /not valid YAML: .*unique at line 2/],
    ["a.yaml", `${YAML_TEXT}---\n${YAML_TEXT}`, /several documents/],
    ["a.md", "```\n{}\n```\n```\n{}\n```\n", /several code blocks/],
    ["a.json", Buffer.from([0xff, 0xfe, 0, 0, 0x7b, 0, 0, 0]), /UTF-32/],
  ]) {
    const { status, stderr } = await check(name, content);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("lines and characters survive the ends of chunks", async () => {
  const expected = Array.from({ length: 40_000 }, (_, index) => "🙂é".repeat(index % 5));
  for (const encoding of ["utf8", "utf16le"]) {
    const path = join(tempFolder({ lines: Buffer.from(`\ufeff${expected.join("\r\n")}`, encoding) }), "lines");
    const read = [];
    for await (const { number, bytes } of readLines(path)) read[number - 1] = new TextDecoder().decode(bytes);
    assert.deepEqual(read, expected);
  }
});
