import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createVerifier, runCli, tempFolder } from "../support/veracade.mjs";

const verifier = await createVerifier({ nli: false });
const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 23).replace(".", ",");
const srt = (...cues) =>
  cues.map(([start, end, text], index) => `${index + 1}\n${clock(start)} --> ${clock(end)}\n${text}\n`).join("\n");
/** One cue every five seconds. An empty text leaves its time free. */
const paced = (texts, delay = 0) =>
  srt(...texts.map((text, index) => [index * 5 + delay, index * 5 + 4 + delay, text]).filter((cue) => cue[2]));
const codes = async (request) =>
  (await verifier.verifySubtitles({ lang: "en", ...request })).failures.map(({ code }) => code);

const ENGLISH = [
  "Where were you all night?",
  "Out.",
  "I waited by the window until morning.",
  "Why?",
  "Because the storm took half the roof!",
  "Oh.",
  "Is that really all you have to say?",
  "Yes.",
];
const GERMAN = [
  "Wo warst du die ganze Nacht?",
  "Weg.",
  "Ich habe bis zum Morgen gewartet.",
  "Warum?",
  "Weil der Sturm das halbe Dach abriss!",
  "Oh.",
  "Ist das wirklich alles, was du sagst?",
  "Ja.",
];
const translated = (subtitles) => ({ subtitles, lang: "de", source_subtitles: paced(ENGLISH), source_lang: "en" });
const french = (said, shown) => ({ ...translated(paced(shown)), lang: "fr", source_subtitles: paced(said) });
const transcribed = (texts) => ({ subtitles: paced(texts), transcript: ENGLISH.join(" ") });

for (const [name, request, expected] of [
  ["sound cues", { subtitles: paced(ENGLISH) }, []],
  ["cues that touch", { subtitles: srt([1, 2, "Go on."], [2, 3, "I will."]) }, []],
  ["a cue that ends first", { subtitles: srt([5, 3, "Go on."]) }, ["HARD_TIMING_INVALID"]],
  ["cues out of order", { subtitles: srt([5, 6, "Go on."], [1, 2, "I will."]) }, ["HARD_TIMING_INVALID"]],
  ["an overlap", { subtitles: srt([1, 3, "Go on."], [2, 4, "I will."]) }, ["SOFT_CUE_OVERLAP"]],
  ["a gap of one frame", { subtitles: srt([1, 2, "Go on."], [2.04, 4, "I will."]) }, ["SOFT_CUE_OVERLAP"]],
  ["a lingering cue", { subtitles: srt([1, 9, "Go on."]) }, ["SOFT_CUE_DURATION"]],
  ["three lines", { subtitles: srt([1, 4, "Go\non\nnow."]) }, ["SOFT_LINE_LENGTH"]],
  [
    "tags, which take no room",
    { subtitles: srt([1, 2, '<font color="#ffffff"><i>Go on, I will wait.</i></font>']) },
    [],
  ],
  ["fast Japanese", { subtitles: srt([1, 2, "明日また来ます"]), lang: "ja" }, ["SOFT_READING_SPEED"]],
  ["a raised limit", { subtitles: srt([1, 2, "明日また来ます"]), lang: "ja", limits: { max_chars_per_second: 7 } }, []],
  ["a sentence over two cues", { subtitles: paced(["We drove to", "Paris that night."]) }, []],
  ["an abandoned sentence", { subtitles: paced(["We drove to the", "It rained."]) }, ["SOFT_SENTENCE_INCOMPLETE"]],
  ["a loop", { subtitles: paced(Array(5).fill("I am here.")) }, ["HARD_CONTENT_HALLUCINATED"]],
  ["a chorus", { subtitles: paced(Array(5).fill("♪ I am here ♪")) }, []],
  ["no cues", { subtitles: "WEBVTT\n" }, ["HARD_CUE_MISSING"]],
  ["a sound translation", translated(paced(GERMAN)), []],
  [
    "a translation with other cue breaks",
    translated(srt([0, 6, `${GERMAN[0]}\n${GERMAN[1]}`]) + paced(["", "", ...GERMAN.slice(2)])),
    [],
  ],
  ["a missing cue", translated(paced(GERMAN.with(2, ""))), ["HARD_CUE_MISSING"]],
  ["a missing interjection", translated(paced(GERMAN.with(5, ""))), ["SOFT_SEMANTIC_DRIFT"]],
  ["an added cue", translated(paced([...GERMAN, "Dann gehen wir essen."])), ["HARD_CONTENT_HALLUCINATED"]],
  ["a delayed file", translated(paced(GERMAN, 5)), ["HARD_TIMING_INVALID"]],
  ["cues that follow a transcript", transcribed(ENGLISH), []],
  [
    "a cue that was not said",
    transcribed(ENGLISH.toSpliced(3, 0, "Buy some milk tomorrow.")),
    ["HARD_CONTENT_HALLUCINATED"],
  ],
  [
    "a number misheard",
    { subtitles: paced(["We waited for fifty minutes."]), transcript: "We waited for 15 minutes." },
    ["HARD_NUMBER_CHANGED"],
  ],
  [
    "a day changed in a translated cue",
    {
      subtitles: paced(["Wir fahren am Freitag."]),
      lang: "de",
      source_subtitles: paced(["We leave on Monday."]),
      source_lang: "en",
    },
    ["HARD_DATE_CHANGED"],
  ],
  ["a sentence that is not shown", transcribed(ENGLISH.with(2, "")), ["HARD_CUE_MISSING"]],
  ["cues of dots", { subtitles: paced(["Go on.", ".", ".", "...", "."]) }, ["HARD_CONTENT_HALLUCINATED"]],
  ["a silence", { subtitles: paced(["Go on.", "...", "I will."]) }, []],
  ["cues in another language", { subtitles: paced(GERMAN), lang: "fr" }, ["HARD_WRONG_LANGUAGE"]],
  ["a cue of speech in brackets", translated(paced(GERMAN.with(2, `(${GERMAN[2]})`))), []],
  ["a description in place of speech", translated(paced(GERMAN.with(2, "[Musik]"))), ["HARD_CUE_MISSING"]],
  ["a name in brackets", french(["Our guide, Ingrid, is here."], ["Notre guide (Ingrid) est là."]), []],
  ["a number changed in brackets", french(["Go in (room 12)."], ["Entrez (salle 21)."]), ["HARD_NUMBER_CHANGED"]],
  ["a description on one side", french(["(3 shots) Get down."], ["À terre."]), []],
  [
    "a sentence moved to the next cue",
    french(["Hurry. Gate 17.", "It is far."], ["Vite.", "Porte 17. C'est loin."]),
    [],
  ],
  [
    "numbers swapped between cues",
    french(["Gate 17.", "Seat 40."], ["Porte 40.", "Siège 17."]),
    ["HARD_NUMBER_CHANGED", "HARD_NUMBER_CHANGED"],
  ],
  ["a bilingual file with its source", translated(paced(GERMAN.map((line, at) => `${ENGLISH[at]}\n${line}`))), []],
  ["a bilingual file alone", { subtitles: paced(GERMAN.map((line, at) => `${line}\n${ENGLISH[at]}`)), lang: "de" }, []],
  [
    "a bilingual file whose halves differ",
    {
      subtitles: paced(["我们等了15分钟。\nWe waited for 50 minutes.", "然后就回家了。\nThen we went home."]),
      lang: "zh",
    },
    ["HARD_NUMBER_CHANGED"],
  ],
  ["an invented sign-off", transcribed([...ENGLISH, "Thanks for watching!"]), ["HARD_CONTENT_HALLUCINATED"]],
]) {
  test(`${name}: [${expected}]`, async () => assert.deepEqual(await codes(request), expected));
}

test("text that has slipped by one cue is found without any number in it", async () => {
  const { failures } = await verifier.verifySubtitles(translated(paced([...GERMAN.slice(1), "Ja."])));
  assert.ok(failures.some(({ code, message }) => code === "HARD_CUE_MISSING" && message.includes("one cue too early")));
});

test("a cue that a browser drops is reported with its line", async () => {
  const subtitles = "WEBVTT\n\n00:01.000 --> 00:02.000\nGo on.\n\n00:00:03,000 --> 00:00:04,000\nI will.\n";
  const report = await verifier.verifySubtitles({ subtitles });
  assert.deepEqual([report.notes.cue_count, report.notes.details[0].line], [1, 6]);
  assert.match(report.failures[0].message, /^line 6: a browser drops/);
  assert.deepEqual(await verifier.validateReport(report), { valid: true });
});

test("options set limits by language", async () => {
  const strict = await createVerifier({
    nli: false,
    subtitle_limits: { default: { max_line_length: 5 }, de: { max_line_length: 9 } },
  });
  const failures = async (lang) =>
    (await strict.verifySubtitles({ subtitles: paced(["Oh, ja."]), lang })).failures.length;
  assert.deepEqual([await failures("nl"), await failures("de-AT")], [1, 0]);
});

test("bytes are read in Unicode or in the language's code page", async () => {
  const text = srt([1, 1.5, "Привет."]);
  const expected = await verifier.verifySubtitles({ subtitles: text, lang: "ru" });
  const cp1251 = Uint8Array.from(text, (letter) =>
    letter > "~" ? letter.charCodeAt(0) - 0x350 : letter.charCodeAt(0),
  );
  for (const subtitles of [
    cp1251,
    cp1251.buffer,
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  ]) {
    assert.deepEqual(await verifier.verifySubtitles({ subtitles, lang: "ru" }), expected);
  }
  await assert.rejects(verifier.verifySubtitles({ subtitles: cp1251 }), /give its language in lang/);
});

test("what is not a subtitle file is refused", async () => {
  const cue = "\n\n00:01.000 --> 00:02.000\nGo on.";
  for (const [subtitles, message] of [
    ["", /empty/],
    ["Hello", /neither SRT nor WebVTT/],
    [`webvtt${cue}`, /browser/],
    [Buffer.from(`\ufeff\ufeffWEBVTT${cue}`), /browser/],
  ]) {
    await assert.rejects(verifier.verifySubtitles({ subtitles }), { code: "invalid_input", message });
  }
});

test("damaged files are reported or refused, never trapped on", async () => {
  const original = paced(GERMAN);
  const pieces = ["", "\n", "-->", ":", "9999999999999999999999", "<", "{\\", "&#", "(", "é", "\r"];
  for (let round = 0; round < 600; round++) {
    const at = (round * 37) % original.length;
    const file = original.slice(0, at) + pieces[round % pieces.length] + original.slice(at + (round % 4));
    const subtitles = round % 3 ? file : `WEBVTT\n\n${file.replaceAll(",", ".")}`;
    const { notes } = await verifier.verifySubtitles(
      round % 2 ? translated(subtitles) : { subtitles, transcript: GERMAN.join(" ") },
    );
    for (const { target } of notes.details.filter((detail) => detail.target))
      assert.equal(subtitles.slice(target.start, target.end), target.text);
  }
});

test("the command takes languages from file names, and a transcript as the source", async () => {
  const folder = tempFolder({
    "a.de.srt": paced(GERMAN),
    "a.en.srt": paced(ENGLISH),
    "said.txt": ENGLISH.slice(1).join(" "),
  });
  const run = (file, source) => runCli(["subtitles", join(folder, file), "--source", join(folder, source)]);
  const { status, stdout } = await run("a.de.srt", "a.en.srt");
  const { notes } = JSON.parse(stdout);
  assert.deepEqual([status, notes.source_lang, notes.target_lang, notes.cue_count], [0, "en", "de", 8]);
  assert.equal((await run("a.en.srt", "said.txt")).status, 1);
});
