// A visitor's own text is never lost, mixed with an example's, or misread.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, drop, litIn, open, results } from "./visitor.mjs";

const srt = (words) => `1\n00:00:01,000 --> 00:00:04,000\n${words}\n`;

async function copiedCode(page) {
  await results(page);
  await page.waitForSelector('#copy-code:has-text("Copy code")');
  await page.click("#copy-code");
  await page.waitForSelector('#copy-code:has-text("Copied")');
  return page.evaluate(() => navigator.clipboard.readText());
}

test("typed text outlives a reload, Back moves between tabs, and the text can be cleared", async (t) => {
  const page = await open(t, "facts");
  const example = await page.inputValue("#input-text");
  await page.fill("#input-text", "My own words.");
  assert.equal(await page.textContent("#kept"), "Your text is kept in this browser.");
  await page.click("#tab-subtitles");
  await page.reload();
  await page.goBack();
  await page.waitForSelector('#tab-facts[aria-selected="true"]');
  assert.equal(await page.inputValue("#input-text"), "My own words.");

  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#forget");
  assert.equal(await page.inputValue("#input-text"), example);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("a browser that will not keep the text says so", async (t) => {
  const page = await open(t, "facts");
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    window.makeRoom = () => Object.assign(Storage.prototype, { setItem });
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.fill("#input-text", "My own words.");
  await page.evaluate(() => void window.makeRoom());
  assert.match(await page.textContent("#kept"), /a reload will lose it/);
});

test("an example or a file that replaces typed text can be undone, even after a reload", async (t) => {
  const page = await open(t, "extraction");
  await page.fill("#input-source", "Total: 12");
  await choose(page, "A supplier's invoice");
  await choose(page, "A till receipt");
  await page.reload();
  await page.click("#undo");
  assert.equal(await page.inputValue("#input-source"), "Total: 12");

  await drop(page, "data", "data.json", '{"source": "email", "total": 12}');
  assert.equal(await page.inputValue("#input-source"), "Total: 12");
  await drop(page, "data", "request.json", '{"source": "Total: 9", "data": {"total": 9}}');
  await page.click("#undo");
  assert.equal(await page.inputValue("#input-source"), "Total: 12");
  await page.click("#redo");
  assert.equal(await page.inputValue("#input-source"), "Total: 9");
});

test("own subtitles or an own pair are not checked against the example's leftovers", async (t) => {
  const page = await open(t, "subtitles");
  await drop(page, "subtitles", "mine.srt", srt("Nous partons demain matin."));
  assert.doesNotMatch(await copiedCode(page), /lang|source_subtitles/);
  assert.match(await page.textContent("#verdict"), /Passed/);

  await page.click("#tab-translation");
  await page.fill("#input-source_text", "Your invoice is due in 30 days.");
  await page.fill("#input-hypothesis_text", "Votre facture est à régler dans 40 jours.");
  const faults = (await results(page)).filter((line) => !line.startsWith("supported"));
  assert.deepEqual(faults, ["contradicted 1 Number changed"]);
  assert.equal(await page.inputValue("#input-glossary"), "");
});

test("a small edit keeps the rest of the example", async (t) => {
  const page = await open(t, "translation");
  await page.press("#input-hypothesis_text", "x");
  assert.equal(await page.inputValue("#input-target_lang"), "de");
});

test("an opened request keeps the fields that have no input", async (t) => {
  const page = await open(t, "translation");
  const pair = { source_text: "Can you come?", hypothesis_text: "Kannst du kommen?", target_lang: "de" };
  await drop(page, "source_text", "pair.json", JSON.stringify({ ...pair, style: "formal" }));
  assert.match(await copiedCode(page), /"style": "formal"/);
  assert.match((await results(page)).join("\n"), /^(?!supported).*Style mismatch/im);

  await page.click("#tab-facts");
  const record = { homeTeam: "Boston Celtics", awayTeam: "Miami Heat", spread: -7.5 };
  const snapshots = [{ timestamp: "2025-01-01T10:00:00Z", spread: -4.5 }];
  await drop(page, "record", "pick.json", JSON.stringify({ record, snapshots, text: "Celtics -4.5." }));
  await results(page);
  assert.match(await page.inputValue("#input-other_fields"), /snapshots/);
  await page.click("#copy-json");
  await page.waitForSelector('#copy-json:has-text("Copied")');
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /stale_line/);
});

test("passages on consecutive lines, or of two paragraphs, keep their ids and their evidence", async (t) => {
  const page = await open(t, "answer");
  await page.fill(
    "#input-passages",
    "[1] The ferry leaves at noon.\n\nBicycles travel free.\n[2] Dogs must be on a lead.\n[3] The cafe takes cards.",
  );
  await page.fill("#input-answer", "Bicycles travel free [1]. Dogs must be on a lead [2]. The cafe takes cards [3].");
  await results(page);
  assert.match(await page.textContent("#verdict"), /✓ Passed/);
  assert.equal(await page.locator(".result.flagged").count(), 0);
  for (const words of ["Bicycles travel free", "Dogs must be on a lead"]) {
    await page.locator(".result", { hasText: words }).focus();
    assert.match(await litIn(page, "passages"), new RegExp(`^${words}\\.?$`));
  }

  const passages = [{ id: "a", text: "Bicycles travel free.", date: "2024-05-01" }];
  await drop(page, "passages", "dated.json", JSON.stringify({ passages, answer: "Bicycles travel free [a]." }));
  assert.match(await copiedCode(page), /2024-05-01/);
  await page.locator(".result").focus();
  assert.match(await litIn(page, "passages"), /^Bicycles travel free\.?$/);
});

test("fenced JSON and long integers are read as the command line reads them, and an error has its place", async (t) => {
  const page = await open(t, "extraction");
  await page.fill("#input-source", "Account: 12345678901234567");
  await page.fill("#input-data", 'Here it is:\n```json\n{\n  // found\n  "account": 12345678901234567,\n}\n```');
  assert.deepEqual(await results(page), ['supported 1 /account = "12345678901234567"']);
  assert.equal(await page.textContent("mark[data-mark]"), "12345678901234567");

  await page.fill("#input-data", '{\n  "account": 1,\n  "paid": None\n}');
  await results(page);
  assert.match(await page.textContent(".sheet:has(#input-data) + .complaint"), /no None at line 3, column 11/);
  assert.equal(await page.textContent("mark.error"), "N");
});

test("Windows-1251 subtitles are read by their language, and a refused file changes nothing", async (t) => {
  const page = await open(t, "subtitles");
  const before = await results(page);
  const russian = Buffer.from(srt("\xcf\xf0\xe8\xe2\xe5\xf2"), "latin1");
  for (const [name, content, cause] of [
    ["scan.pdf", "%PDF-1.7\n1 0 obj", /not a text file/],
    ["film.srt", russian, /give its language/],
  ]) {
    await drop(page, "subtitles", name, content);
    assert.match(await page.textContent(".sheet:has(#input-subtitles) + .complaint"), cause);
    assert.deepEqual(await results(page), before);
  }
  await drop(page, "subtitles", "film.ru.srt", russian);
  assert.equal(await page.inputValue("#input-subtitles"), srt("Привет"));
  assert.equal(await page.inputValue("#input-lang"), "ru");
  await drop(page, "subtitles", "next.srt", srt("Bonjour"));
  assert.equal(await page.inputValue("#input-lang"), "");
});
