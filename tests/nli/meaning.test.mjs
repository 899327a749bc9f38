// The encoder at work on translations and subtitles.
import assert from "node:assert/strict";
import { join, relative } from "node:path";
import { test } from "node:test";
import { createVerifier, runCli, tempFolder } from "../support/veracade.mjs";
import { encoderPack } from "./hub-packs.mjs";
import { packFolder } from "./support.mjs";

const encoder = await encoderPack();
const verifier = await createVerifier({ nli: false, encoder });
const request = (source_text, hypothesis_text, target_lang = "de") => ({
  source_text,
  hypothesis_text,
  source_lang: "en",
  target_lang,
});
const check = (...args) => verifier.verifyTranslation(request(...args));
const faults = ({ failures, notes }) => failures.map((failure, at) => ({ ...failure, ...notes.details[at] }));

const SOURCE = "The museum stays closed during the winter because the roof is being repaired.";
const SOUND = "Das Museum bleibt im Winter geschlossen, weil das Dach repariert wird.";
const SHORTENED = "Das Museum bleibt im Winter geschlossen.";
const UNRELATED = "Meine Schwester backt am liebsten Kuchen mit frischen Erdbeeren und Sahne.";

test("a sound translation has no failure, and nothing is left unchecked", async () => {
  for (const [text, language] of [
    [SOUND, "de"],
    ["Музей закрыт на зиму, потому что ремонтируют крышу.", "ru"],
    ["由于屋顶正在维修，博物馆冬季闭馆。", "zh"],
  ]) {
    const { failures, notes, scores } = await check(SOURCE, text, language);
    assert.deepEqual([failures, notes.limited, notes.usage.nli_calls], [[], [], 2], text);
    assert.ok(scores.components.fidelity > 0.85, text);
  }
});

test("an omission is pointed at in the source, and an addition in the translation", async () => {
  const [omission, ...others] = faults(await check(`🏛 ${SOURCE}`, `🏛 ${SHORTENED}`));
  assert.deepEqual([omission.code, omission.tier, others], ["SOFT_SEMANTIC_DRIFT", 2, []]);
  assert.match(omission.message, /^"because the roof is being repaired" may be omitted/);
  assert.equal(`🏛 ${SOURCE}`.slice(omission.source.start, omission.source.end), "because the roof is being repaired");
  const [addition] = faults(await check("The museum stays closed during the winter.", SOUND));
  assert.match(addition.message, /may be added/);
  assert.match(addition.target.text, /^(weil )?das Dach repariert/);
});

test("a fluent translation of something else is caught, though its length is right", async () => {
  const report = await check(SOURCE, UNRELATED);
  assert.match(report.failures[0].message, /may not mean/);
  assert.ok(report.scores.components.fidelity < 0.3);
  assert.deepEqual(await verifier.validateReport(report), { valid: true });
});

test("a sentence lost from a paragraph is found, and joined sentences are not", async () => {
  const sentences = [SOURCE, "Tickets can be returned at the desk.", "The garden is open.", "Dogs are welcome there."];
  const joined = "Der Garten ist geöffnet, und Hunde sind dort willkommen.";
  const tickets = "Eintrittskarten können an der Kasse zurückgegeben werden.";
  assert.deepEqual((await check(sentences.join(" "), `${SOUND} ${tickets} ${joined}`)).failures, []);
  const found = faults(await check(sentences.join(" "), `${SOUND} ${joined}`));
  assert.deepEqual(
    found.map(({ source }) => source.text),
    ["Tickets can be returned at the desk"],
  );
});

test("labels, capitals, placeholders and texts without words raise no alarm", async () => {
  for (const pair of [
    ["Settings", "Einstellungen"],
    ["SHOW THE COLOUR PICKER", "FARBAUSWAHL ANZEIGEN"],
    ["Hello {name}, <b>welcome</b> back!", "Hallo {name}, <b>willkommen</b> zurück!"],
    ["{count} / {total}", "{count} / {total}"],
    ["", ""],
  ]) {
    assert.deepEqual((await check(...pair)).failures, [], pair[0]);
  }
});

test("candidates are ranked by meaning, and the source is read once", async () => {
  const wrongWord = SOUND.replace("Dach", "Auto");
  const candidates = [UNRELATED, SHORTENED, wrongWord, SOUND];
  const { ranked, usage } = await verifier.rankTranslations({ ...request(SOURCE), candidates });
  assert.deepEqual([ranked.map(({ index }) => index), usage.nli_calls], [[3, 2, 1, 0], 5]);
});

test("the judge hears what is doubtful, but not what is plainly sound or plainly wrong", async (t) => {
  const judge = ({ claims }) => claims.map(({ evidence }) => ({ verdict: "supported", quote: evidence[0] }));
  const judged = await createVerifier({ nli: false, encoder, judge, threads: 0 });
  t.after(() => judged.dispose());
  const outcome = async (text) => {
    const { failures, notes } = await judged.verifyTranslation(request(SOURCE, text));
    return [notes.usage.judge_calls, failures.length];
  };
  assert.deepEqual(await outcome(SOUND), [0, 0]);
  assert.deepEqual(await outcome(SHORTENED), [1, 0]);
  assert.deepEqual(await outcome(UNRELATED), [0, 1]);
});

test("what the encoder could not read is listed, and Tier 1's doubt stands", async (t) => {
  assert.ok(
    (await check(SOURCE, "Jumba la makumbusho limefungwa.", "sw")).notes.limited.includes(
      "encoder: it does not read sw",
    ),
  );
  for (const [options, reason] of [
    [{ encoder, max_nli_tokens: 1 }, /encoder: .*max_nli_tokens/],
    [{ encoder: tempFolder() }, /encoder is unavailable: .*manifest\.json/],
    [{ encoder: packFolder }, /is an NLI model, not an encoder/],
  ]) {
    const own = await createVerifier({ nli: false, ...options });
    t.after(() => own.dispose());
    const { failures, notes } = await own.verifyTranslation(request(SOURCE, SHORTENED));
    assert.match(notes.limited.join("\n"), reason);
    assert.match(notes.limited.at(-1), /^meaning: only/);
    assert.match(failures[0].message, /expected length/);
  }
});

test("a missing encoder is an error where the model is required, and a wrong option is named", async () => {
  const strict = await createVerifier({ nli: false, encoder: tempFolder(), require_model: true });
  await assert.rejects(strict.verifyTranslation(request(SOURCE, SOUND)), { code: "model_unavailable" });
  await assert.rejects(strict.loadModel(), { code: "model_unavailable" });
  await assert.rejects(createVerifier({ encoder: true }), { code: "invalid_option", message: /^encoder: expected/ });
});

test("the flag, and a config file's path, reach the same report", async () => {
  const input = JSON.stringify(request(SOURCE, SHORTENED));
  const folder = tempFolder();
  const config = join(tempFolder({ "config.yaml": `encoder: ${relative(folder, encoder)}` }), "config.yaml");
  for (const flags of [
    ["--encoder", encoder],
    ["--config", config],
  ]) {
    const { stdout, stderr } = await runCli(["translation", "-", "--format", "json", ...flags], { input });
    assert.deepEqual(JSON.parse(stdout), await check(SOURCE, SHORTENED), stderr);
  }
});

const LINES = [
  ["Where did you leave the keys?", "Wo hast du die Schlüssel gelassen?"],
  ["They are under the flowerpot.", "Sie liegen unter dem Blumentopf."],
  ["The train leaves very soon.", "Der Zug fährt schon sehr bald."],
  ["Take your coat, it is raining.", "Nimm deinen Mantel, es regnet."],
  ["I still have to feed the cat.", "Ich muss noch die Katze füttern."],
  ["Your mother called yesterday.", "Deine Mutter hat gestern angerufen."],
  ["The kitchen smells of smoke.", "Die Küche riecht nach Rauch."],
  ["Please close all the windows.", "Bitte schließ alle Fenster."],
];
const [ENGLISH, GERMAN] = [0, 1].map((side) => LINES.map((line) => line[side]));
const srt = (texts) =>
  texts.map((text, at) => `${at + 1}\n00:0${at}:00,000 --> 00:0${at}:04,000\n${text}\n`).join("\n");
const subtitles = async (texts, source = { source_subtitles: srt(ENGLISH) }) =>
  verifier.verifySubtitles({ subtitles: srt(texts), lang: "de", source_lang: "en", ...source });
const summary = (report) => faults(report).map(({ code, line, tier }) => [code, line, tier]);

test("sound subtitles pass, with their meaning compared", async () => {
  const { failures, notes } = await subtitles(GERMAN);
  assert.deepEqual([failures, notes.limited], [[], []]);
});

test("an invented cue of the right length is rejected", async () => {
  const report = await subtitles(GERMAN.with(4, "Die Regierung senkt die Steuern."));
  assert.deepEqual(summary(report), [["HARD_CONTENT_HALLUCINATED", 18, 2]]);
});

test("a short run of shifted cues is one failure, and two swapped cues are named", async () => {
  const shifted = await subtitles([...GERMAN.slice(0, 2), ...GERMAN.slice(3, 6), ...GERMAN.slice(5)]);
  assert.deepEqual(summary(shifted), [["HARD_CUE_MISSING", 10, 2]]);
  assert.match(shifted.failures[0].message, /to line 18, the text comes too early/);
  const swapped = await subtitles(GERMAN.with(3, GERMAN[4]).with(4, GERMAN[3]));
  assert.deepEqual(
    swapped.failures.map(({ message }) => message.match(/^line \d+|said \w+/g)),
    [
      ["line 14", "said later"],
      ["line 18", "said earlier"],
    ],
  );
});

test("against a transcript in another language, the invented cue is found by its line", async () => {
  const report = await subtitles(GERMAN.toSpliced(4, 0, "Die Regierung senkt die Steuern."), {
    transcript: ENGLISH.join(" "),
  });
  assert.deepEqual(summary(report), [["SOFT_SEMANTIC_DRIFT", 18, 2]]);
});
