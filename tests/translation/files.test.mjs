import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli, tempFolder } from "../support/veracade.mjs";

async function run(files, ...args) {
  const { status, stdout, stderr } = await runCli(["translation", ...args, "--no-nli"], { cwd: tempFolder(files) });
  return { status, stderr, result: stdout && JSON.parse(stdout) };
}
const failing = ({ reports }) => reports.filter(({ notes }) => !notes.passed).map(({ task_id }) => task_id);

const REQUEST = JSON.stringify({
  source_text: "Pay the fee.",
  hypothesis_text: "Zahlen Sie die Taxe.",
  source_lang: "en",
  target_lang: "de",
});
const term = (text, status = "preferredTerm") =>
  `<tig><term>${text}</term><termNote type="administrativeStatus">${status}-admn-sts</termNote></tig>`;

for (const [name, content] of Object.entries({
  "list.json": '[{"Source": "fee", "Target": "Gebühr", "Forbidden": ["Taxe"]}]',
  "map.yaml": "fee: {target: Gebühr, forbidden: Taxe}",
  "plain.csv": "source,target,forbidden\nfee,Gebühr,Taxe|Obolus\n",
  "excel.csv": Buffer.from(
    "sep=;\r\nOur terms;;\r\n\r\nTARGET TERM;Source Term;Do not use\r\nGebühr;fee;Taxe\r\n;;\r\n",
    "latin1",
  ),
  "unicode.tsv": Buffer.from(
    "\ufeffID\tFrench\tEnglish\tde-DE\tforbidden\r\n1\tfrais\tfee\tGebühr\tTaxe\r\n",
    "utf16le",
  ),
  "terms.tbx": `<martif xml:lang="de"><text><body><termEntry><langSet xml:lang="de">${term("Geb&#252;hr")}${term("Taxe", "deprecatedTerm")}</langSet>
    <langSet xml:lang="en-GB">${term("fee")}</langSet></termEntry></body></text></martif>`,
})) {
  test(`a glossary is read from ${name}`, async () => {
    const { result } = await run({ "request.json": REQUEST, [name]: content }, "request.json", "--glossary", name);
    assert.deepEqual(
      result.failures.map(({ message }) => message),
      ['"fee" must be translated as "Gebühr"', '"Taxe" is forbidden by the glossary: use "Gebühr"'],
    );
  });
}

test("a glossary that cannot be used says why", async () => {
  for (const [content, message] of [
    ["fee,Gebühr,noun\n", /expected columns headed/],
    ["en,fr\nfee,frais\n", /none in de/],
    ["source,target\n", /no terms/],
  ]) {
    const { status, stderr } = await run(
      { "request.json": REQUEST, "g.csv": content },
      "request.json",
      "--glossary",
      "g.csv",
    );
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("two JSON catalogues are paired by key, with the target's plural keys", async () => {
  const en = {
    menu: { open: "Open {{name}}", quit: "Quit" },
    file_one: "{{count}} file",
    file_other: "{{count}} files",
  };
  const ru = {
    menu: { open: "Открыть {{имя}}", old: "Старое" },
    file_one: "{{count}} файл",
    file_few: "{{count}} файла",
    file_other: "{{count}} файла",
  };
  const { status, result } = await run(
    { "en.json": JSON.stringify(en), "ru.json": JSON.stringify(ru) },
    "en.json",
    "ru.json",
  );
  assert.deepEqual(
    [status, result.missing_keys, result.extra_keys, failing(result)],
    [1, ["menu.quit", "file_many"], ["menu.old"], ["menu.open"]],
  );
});

test("notes for translators are not strings", async () => {
  const en = {
    "@@locale": "en",
    bye: { message: "Goodbye", description: "A farewell" },
    hi: "Hello",
    "@hi": { description: "A greeting" },
  };
  const { status, result } = await run(
    { "a.arb": JSON.stringify(en), "b.arb": '{"bye": {"message": "Adiós"}, "hi": "Hola"}' },
    "a.arb",
    "b.arb",
  );
  assert.deepEqual([status, result.reports.length], [0, 2]);
});

test("a PO file is read with its contexts and plural forms", async () => {
  const po = String.raw`msgid ""
msgstr "Language: de\nPlural-Forms: nplurals=2; plural=n != 1;\n"

msgid "%d file"
msgid_plural "%d files"
msgstr[0] "Eine Datei"
msgstr[1] "Dateien"

msgctxt "menu"
msgid "Close"
msgstr ""

#~ msgid "Old"
#~ msgstr ""
`;
  const { result } = await run({ "de.po": po.replaceAll("\n", "\r\n") }, "de.po");
  assert.deepEqual([result.missing_keys, failing(result)], [["menu|Close"], ["%d file[1]"]]);
});

test("XLIFF 1.2 and 2 keep their inline elements", async () => {
  const files = {
    "one.xlf": `<xliff version="1.2"><file source-language="en" target-language="fr"><body>
      <trans-unit id="a"><source>Hello <x id="N"/></source><target>Bonjour</target></trans-unit>
      <trans-unit id="b"><source><g id="1">Save</g></source><target><mrk mtype="seg"><g id="1">Enregistrer</g></mrk></target></trans-unit>
      <trans-unit id="c"><source>Quit</source></trans-unit><trans-unit id="d" translate="no"><source>x</source></trans-unit></body></file></xliff>`,
    "two.xliff": `<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f">
      <unit id="a"><segment><source>Hello <ph id="1"/></source><target>Bonjour <ph id="2"/></target></segment></unit>
      <unit id="c"><segment><source>Quit</source><target/></segment></unit></file></xliff>`,
  };
  for (const name of Object.keys(files)) {
    const { result } = await run(files, name);
    assert.deepEqual([result.missing_keys, failing(result), result.reports[0].notes.target_lang], [["c"], ["a"], "fr"]);
  }
});

test("a broken file is refused by name", async () => {
  for (const name of ["x.po", "x.xlf"]) {
    const { status, stderr } = await run({ [name]: 'msgid "a"\nwhat <is "this' }, name);
    assert.equal(status, 2);
    assert.ok(stderr.includes(`${name}: not`), stderr);
  }
});
