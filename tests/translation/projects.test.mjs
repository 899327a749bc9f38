// An app's locales as a team checks them: formats, folders, baselines and SARIF.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { runCli, tempFolder } from "../support/veracade.mjs";

function project(files) {
  const cwd = tempFolder({});
  const write = (name, content) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(cwd, name), isText ? content : JSON.stringify(content, null, 2));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const command = async (...args) => {
    const { status, stdout, stderr } = await runCli([...args, "--no-nli"], { cwd });
    const result = stdout.startsWith("{") ? JSON.parse(stdout) : undefined;
    const found = result?.findings?.map(({ file, line, key, code }) => `${file}:${line} ${key} ${code}`);
    return { status, stdout, stderr, result, found: found && [...new Set(found)] };
  };
  return { cwd, write, command, run: (...args) => command("translation", ...args) };
}
const run = (files, ...args) => project(files).run(...args);
const PLACEHOLDER = "HARD_PLACEHOLDER_CHANGED";

test("i18next ordinals need the language's ordinal categories", async () => {
  const en = { place_ordinal_one: "{{count}}st", place_ordinal_two: "{{count}}nd", place_ordinal_other: "{{count}}th" };
  const files = {
    "en.json": en,
    "ru.json": { place_ordinal_other: "{{count}}-й" },
    "fr.json": { place_ordinal_other: "{{count}}e" },
  };
  assert.deepEqual((await run(files, ".")).result.missing_keys, ["fr.json:place_ordinal_one"]);
});

test("an apostrophe quotes in FormatJS, and in Flutter only when l10n.yaml says so", async () => {
  const pair = (ending, wrap) => ({
    [`l/en.${ending}`]: { a: wrap("Open {file}") },
    [`l/fr.${ending}`]: { a: wrap("Ouvrir l'{file}") },
  });
  const formatJs = await run(
    pair("json", (defaultMessage) => ({ defaultMessage })),
    "l",
  );
  assert.match(formatJs.result.findings[0].message, /an apostrophe quotes it/);
  assert.equal((await run(pair("json", String), "l")).status, 0);
  assert.equal((await run(pair("json", String), "l", "--syntax", "icu")).status, 1);
  assert.equal((await run(pair("arb", String), "l")).status, 0);
  assert.equal((await run({ ...pair("arb", String), "l10n.yaml": "use-escaping: true" }, "l")).status, 1);
});

test("a PO file's flags and plural rule are followed, and its lines are known", async () => {
  const po = String.raw`msgid ""
msgstr "Language: he\nPlural-Forms: nplurals=3; plural=n==1 ? 0 : (n==2) ? 1 : 2;\n"

#, c-format
msgid "%d day"
msgid_plural "%d days"
msgstr[0] "יום"
msgstr[1] "יומיים"
msgstr[2] "ימים"

#, no-c-format
msgid "Use %s"
msgstr "שימוש"

#, c-format
msgctxt "a"
msgid ""
"Say \"%s\""
msgstr "אמור"

msgid "%s byte"
msgid_plural "%s bytes"
msgstr[0] "בית אחד"
msgstr[1] "שני בתים"
msgstr[2] "%s בתים"
`;
  assert.deepEqual((await run({ "he.po": po }, "he.po")).found, [
    `he.po:9 %d day[2] ${PLACEHOLDER}`,
    `he.po:19 a|Say "%s" ${PLACEHOLDER}`,
  ]);
  assert.match((await run({ "he.po": po.replace("n==1", "exit(1)") }, "he.po")).stderr, /he\.po: .*Plural-Forms/);
  assert.match((await run({ "de.po": "" }, "de.po")).stderr, /de\.po: the source holds no strings/);
});

test("Android resources are read with their plurals, arrays and escapes", async () => {
  const resources = (...lines) => `<resources xmlns:xliff="urn:x">\n${lines.join("\n")}\n</resources>`;
  const { found, result } = await run(
    {
      "res/values/colors.xml": resources('<color name="a">#fff</color>'),
      "res/values/strings.xml": resources(
        '<string name="id" translatable="false">x</string><string name="same">@string/hi</string>',
        String.raw`<string name="hi">It\'s <b><xliff:g id="n">%1$s</xliff:g></b></string>`,
        '<string name="app">The app</string>',
        '<plurals name="n"><item quantity="other">%d files</item></plurals>',
        '<string-array name="ways"><item>Left</item><item>Right</item></string-array>',
      ),
      "res/values-night/strings.xml": resources('<string name="app">The dark app</string>'),
      "res/values-fr/strings.xml": resources(
        `<string name="hi">"C'est" <b>%1$s</b></string>`,
        `<string name="app">L'appli</string>`,
        '<plurals name="n"><item quantity="one">Un fichier</item>',
        '<item quantity="other">Fichiers</item></plurals>',
        '<string-array name="ways"><item>Gauche</item></string-array>',
      ),
      "res/values-fr-rCA/strings.xml": resources('<string name="app">Notre appli</string>'),
    },
    "res",
  );
  const file = join("res", "values-fr", "strings.xml");
  assert.deepEqual(found, [
    `${file}:3 app INVALID_STRING`,
    `${file}:5 n.other ${PLACEHOLDER}`,
    `${file}:1 ways[1] MISSING_KEY`,
  ]);
  assert.deepEqual([...new Set(result.reports.map(({ notes }) => notes.target_lang))].sort(), ["fr", "fr-ca"]);
});

test("Apple .strings are read in UTF-16, and a storyboard's source from its comments", async () => {
  const files = {
    "en.lproj/A.strings": '/* "no" = "key"; */\nhi = "Hello, \\"%@\\"";\n',
    "de.lproj/A.strings": Buffer.from('\ufeff// Gruß\r\n"hi" = "Hallo";', "utf16le"),
    "de.lproj/Main.strings": '/* Class = "UILabel"; text = "5 days"; ObjectID = "a"; */\n"a.text" = "6 Tage";',
  };
  assert.deepEqual((await run(files, ".")).found, [
    `${join("de.lproj", "A.strings")}:2 hi ${PLACEHOLDER}`,
    `${join("de.lproj", "Main.strings")}:2 a.text HARD_NUMBER_CHANGED`,
  ]);
  const broken = await run({ ...files, "x.strings": '"a" = "b";\n"c" = "d"\n' }, "en.lproj/A.strings", "x.strings");
  assert.match(broken.stderr, /x\.strings: not a valid \.strings file: line 2/);
});

test("a string catalogue is read in every language, with variations and substitutions", async () => {
  const unit = (value) => ({ stringUnit: { state: "translated", value } });
  const plural = (forms) => ({
    variations: { plural: Object.fromEntries(Object.entries(forms).map(([form, text]) => [form, unit(text)])) },
  });
  const counted = { argNum: 1, formatSpecifier: "lld", ...plural({ one: "%arg Datei", other: "%arg Dateien" }) };
  const localizations = {
    en: plural({ one: "%lld file", other: "%lld files" }),
    de: { ...unit("%#@n@"), substitutions: { n: counted } },
    ja: unit("%lld個のファイル"),
    pl: plural({ one: "%lld plik", few: "%lld pliki", other: "%lld pliku" }),
  };
  const strings = {
    "%lld files": { localizations },
    Acme: { shouldTranslate: false },
    Old: { extractionState: "stale" },
    "a1B-2c-3De.title": { localizations: { de: unit("Hilfe") } },
  };
  const app = project({ "L.xcstrings": { sourceLanguage: "en", strings } });
  const { result } = await app.run("L.xcstrings");
  assert.deepEqual(
    [result.missing_keys, result.findings.length, result.reports.length],
    [["pl:%lld files.plural.many"], 1, 6],
  );
  assert.equal((await app.run("L.xcstrings", "--lang", "ja")).status, 0);
});

test("a catalogue in a code fence is read, and its findings keep the file's lines", async () => {
  const fenced = (data) => `Here it is:\n\n\`\`\`json\n${JSON.stringify(data, null, 2)}\n\`\`\`\n`;
  const files = { "en.json": { ok: "OK", hi: "Hello {name}" }, "de.json": fenced({ ok: "OK", hi: "Hallo {Name}" }) };
  assert.deepEqual((await run(files, "en.json", "de.json")).found, [`de.json:6 hi ${PLACEHOLDER}`]);

  const de = { stringUnit: { state: "translated", value: "Hallo" } };
  const catalogue = { sourceLanguage: "en", strings: { "Hello %@": { localizations: { de } } } };
  const [[plain], [inFence]] = await Promise.all(
    [catalogue, fenced(catalogue)].map(
      async (file) => (await run({ "L.xcstrings": file }, "L.xcstrings")).result.findings,
    ),
  );
  assert.deepEqual([inFence.code, inFence.line], [PLACEHOLDER, plain.line + 3]);
});

test("a folder's files are paired by their place, and an absent file's keys are missing", async () => {
  const app = project({
    "locales/en/app.json": { hi: "Hello, {{name}}" },
    "locales/en/admin.yml": "menu:\n  ban: Ban\n  all: 5 users",
    "locales/de/app.json": { hi: "Hallo, {{name}}" },
    "locales/de/admin.yml": "menu:\n  ban: Sperren\n  all: 6 Nutzer",
    "locales/fr/app.json": { hi: "Bonjour, {{name}}" },
    "locales/fr/app.ftl": "hi = Bonjour",
    "locales/en-GB/app.json": {},
  });
  const { result, found, stderr } = await app.run("locales");
  assert.deepEqual(result.missing_keys, ["fr/admin.yml:menu.ban", "fr/admin.yml:menu.all"]);
  assert.equal(found[0], `${join("locales", "de", "admin.yml")}:3 menu.all HARD_NUMBER_CHANGED`);
  assert.match(stderr, /skipped .*app\.ftl: unknown format \.ftl/);
  assert.deepEqual((await app.run("locales", "--lang", "de")).result.missing_keys, []);
  assert.match((await app.run("locales", "--lang", "it")).stderr, /no translation into it/);
});

test("an unknown format is named as such", async () => {
  for (const [ending, content] of [
    ["properties", "a: b"],
    ["lang", "a=b"],
    ["xml", "<TS/>"],
  ]) {
    const names = [`en.${ending}`, `de.${ending}`];
    const { status, stderr } = await run(Object.fromEntries(names.map((name) => [name, content])), ...names);
    assert.equal(status, 2);
    assert.match(stderr, /en\.\w+: unknown format/);
  }
});

test("a baseline accepts a finding until its text changes, wherever it moves", async () => {
  const app = project({
    "l/en.json": { a: "5 days", b: "Hello, {name}", c: "Bye" },
    "l/de.json": { a: "6 Tage", b: "Hallo, {name}" },
    "l/fr.json": { a: "7 jours", b: "Bonjour, {name}", c: "Salut" },
  });
  const check = (...args) => app.run("l", "--baseline", "ok.json", ...args);
  assert.match((await check()).stderr, /no baseline ok\.json; make it with --update-baseline/);
  assert.equal((await check("--update-baseline")).status, 0);
  const stored = readFileSync(join(app.cwd, "ok.json"), "utf8");
  await app.run("l/en.json", "l/de.json", "--baseline", "ok.json", "--update-baseline");
  assert.equal(readFileSync(join(app.cwd, "ok.json"), "utf8"), stored);

  app.write("l/de.json", { b: "Hallo", a: "6 Tage" });
  app.write("l/fr.json", { a: "8 jours", b: "Bonjour, {name}", c: "Salut" });
  const { status, result } = await check();
  assert.deepEqual(
    [status, result.accepted, result.findings.map(({ language, key }) => language + key)],
    [1, 2, ["deb", "fra"]],
  );
  assert.doesNotMatch((await check("--format", "text")).stdout, /6/);
  assert.match((await app.run("l", "--baseline", "l/en.json", "--update-baseline")).stderr, /not a baseline/);
});

test("SARIF puts each finding on its line, in catalogues, documents and subtitles", async () => {
  const app = project({
    "en.json": { menu: { a: "Open", list: ["One", "5 days"] } },
    "my app/de.json": '{\n  // "list": 1\n  "menu": {"a": "Öffnen",\n "list": ["Eins",\n"6 Tage"]}}',
    "a.md": "Hello.\n\nRun `make`.",
    "b.md": "Hallo.\n\nFühre `machen` aus.",
    "a.de.srt": "1\n00:00:01,000 --> 00:00:02,000\nJa.\n\n2\n00:00:05,000 --> 00:00:04,000\nNein.\n",
    "request.json": { source_text: "a", hypothesis_text: "b" },
  });
  for (const [args, expected] of [
    [["translation", "en.json", "my app/de.json"], "HARD_NUMBER_CHANGED error my%20app/de.json 5"],
    [["translation", "a.md", "b.md"], "HARD_CODE_CHANGED error b.md 3"],
    [["subtitles", "a.de.srt"], "HARD_TIMING_INVALID error a.de.srt 6"],
  ]) {
    const { status, result } = await app.command(...args, "--format", "sarif");
    const places = result.runs[0].results.map(({ ruleId, level, locations: [{ physicalLocation: place }] }) =>
      [ruleId, level, place.artifactLocation.uri, place.region.startLine].join(" "),
    );
    assert.deepEqual([status, result.version, places], [1, "2.1.0", [expected]]);
  }
  assert.match((await app.run("request.json", "--format", "sarif")).stderr, /give translated files, not a request/);
});

test("a glossary in a code page is read by the language of the files or of its headings", async () => {
  const sheet = (headings) => Buffer.from(`${headings}\nsent,wys\xb3ali\x9cmy\n`, "latin1");
  const app = project({
    "en.json": { a: "We sent it." },
    "pl.json": { a: "Wysłaliśmy to." },
    "r.json": { source_text: "We sent it.", hypothesis_text: "Wysłaliśmy to.", target_lang: "pl" },
    "roles.csv": sheet("source,target"),
    "languages.csv": sheet("English,Polish"),
  });
  assert.equal((await app.run("en.json", "pl.json", "--glossary", "roles.csv")).status, 0);
  assert.equal((await app.run("r.json", "--glossary", "languages.csv")).status, 0);
  assert.match((await app.run("r.json", "--glossary", "roles.csv")).stderr, /roles\.csv is not UTF-8.*--lang/);
});
