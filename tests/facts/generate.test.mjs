import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier, generateVerified } from "../support/veracade.mjs";
import { game } from "./game.mjs";

const verifier = await createVerifier({ nli: false });
const verifyText = (text) => verifier.verifyFacts({ record: game, text });

/** Plays a generator that gives `outputs` in turn. */
async function play(outputs, options) {
  const [told, attempts] = [[], []];
  const generate = (issues) => outputs[told.push(issues) - 1];
  const output = await generateVerified({
    generate,
    verify: verifyText,
    onAttempt: (attempt) => attempts.push(attempt),
    ...options,
  });
  return { output, told, attempts };
}

test("the issues go back to the generator, and the first output that passes is returned", async () => {
  const { output, told } = await play(["Celtics -3", "Celtics -7.5", "Lakers +7.5"]);
  assert.equal(output, "Celtics -7.5");
  assert.deepEqual(told[0], []);
  assert.match(told[1].join(), /Spread mismatch.*-3.*-7\.5/);
  assert.equal(told.length, 2);
});

test("after two retries it stays silent, and every attempt can be logged", async () => {
  const { output, attempts } = await play(["Celtics -3", "Lakers -7.5", "Go on!", "Celtics -7.5"]);
  assert.equal(output, null);
  assert.deepEqual(
    attempts.map(({ attempt, result }) => [attempt, result.passed]),
    [
      [1, false],
      [2, false],
      [3, false],
    ],
  );
  assert.equal((await play(["Celtics -3", "Celtics -7.5"], { max_retries: 0 })).output, null);
});

test("broken or misshapen JSON is a failed attempt, and fenced JSON is read", async () => {
  const verify = (signal) => verifier.verifyFacts({ record: game, signal });
  const outputs = ['{"pick": "Celtics -7', '{"pick": 7.5}', "{}", 'Here:\n```json\n{"pick": "Celtics -7.5"}\n```'];
  const { output, told } = await play(outputs, { verify, json: true, max_retries: 3 });
  assert.deepEqual(output, { pick: "Celtics -7.5" });
  assert.match(told[1][0], /not valid JSON/);
  assert.match(told[2][0], /signal\.pick/);
});

test("backticks in a value do not end its fence", async () => {
  const verify = () => ({ passed: true });
  const { output } = await play(['```json\n{"note": "run ```make``` first"}\n```'], { verify, json: true });
  assert.deepEqual(output, { note: "run ```make``` first" });
});

test("JSON cut short never passes as text, and the caller's own parsing may fail", async () => {
  assert.equal((await play(['{"pick": "Celtics -7.5'], { max_retries: 0 })).output, null);
  assert.equal(
    (await play(["Celtics -7.5"], { max_retries: 0, verify: (text) => verifyText(JSON.parse(text).pick) })).output,
    null,
  );
});

test("an unchecked statement about the teams fails unless it is allowed", async () => {
  const outputs = ["Celtics -7.5 with Davis out injured.", "Celtics -7.5. We went 5-2 last week."];
  const { output, told } = await play(outputs);
  assert.equal(output, outputs[1]);
  assert.match(told[1][0], /Davis out injured/);
  assert.equal((await play(outputs, { allow_unchecked: true })).output, outputs[0]);
});

test("a failed look-up is thrown, and not retried", async () => {
  const verify = (text) => verifier.verifyFacts({ record: () => null, text });
  await assert.rejects(play(["Celtics -7.5"], { verify }), { code: "record_not_found" });
});

test("it serves the other jobs too", async () => {
  const entities = (name) => verifier.verifyEntities({ source: "Ida Lindqvist signed.", entities: [{ name }] });
  const named = await play(["Omar Haddad", "Ida Lindqvist"], { verify: entities });
  assert.equal(named.output, "Ida Lindqvist");
  assert.match(named.told[1][0], /^Omar Haddad: /);

  const request = { task_id: "t", source_text: "The parcel weighs 12 kg.", source_lang: "en", target_lang: "de" };
  const translation = (hypothesis_text) => verifier.verifyTranslation({ ...request, hypothesis_text });
  const translated = await play(["Das Paket wiegt 21 kg.", "Das Paket wiegt 12 kg."], { verify: translation });
  assert.equal(translated.output, "Das Paket wiegt 12 kg.");
  assert.match(translated.told[1][0], /^HARD_NUMBER_CHANGED/);
});

test("bad options and an aborted signal are refused", async () => {
  await assert.rejects(play([], { max_retries: -1 }), { code: "invalid_option" });
  await assert.rejects(play([], { maxRetries: 1 }), { message: /maxRetries/ });
  await assert.rejects(play(["x"], { verify: () => true }), { message: /`passed`/ });
  await assert.rejects(play([], { signal: AbortSignal.abort() }), { code: "aborted" });
});
