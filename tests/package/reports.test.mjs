// `--format html` and `--format csv`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { reviewAnswer, reviewExtraction } from "../../pkg/dist/lib/review/jobs.js";
import { segments } from "../../pkg/dist/lib/review/segments.js";
import { launchChromium } from "../support/browser.mjs";
import { createVerifier, runCli, tempFolder } from "../support/veracade.mjs";

const MARKUP = `</style></div><script>document.title = "run"</script><img src=x onerror='alert(1)'> &amp;`;
const RETURNS = "Returns are accepted within 30 days of delivery.";

const lines = (...requests) =>
  requests.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");
const report = (format, args, input) => runCli([...args, "--no-nli", "--format", format], { input });
const rowsOf = ({ stdout }) => parse(stdout, { bom: true, columns: true });
const marked = ({ document, start, end }) => [document.title, start, document.text.slice(start, end)];

const COMMANDS = [
  ["entities", "examples/entities.json"],
  ["extraction", "examples/extraction/invoice.json", "--source", "examples/extraction/invoice.txt"],
  ["claims", "examples/claims.json"],
  ["answer", "examples/answer.json"],
  ["facts", "examples/facts/product.json"],
  ["translation", "examples/translation.json"],
  ["translation", "examples/strings/en.json", "examples/strings/pl.json"],
  ["subtitles", "examples/subtitles/ferry.de.srt", "--source", "examples/subtitles/ferry.en.srt"],
];
for (const args of COMMANDS) {
  test(`${args[0]} ${args[1]} gives the same items as a page and as rows`, async () => {
    const [page, csv] = [await report("html", args), await report("csv", args)];
    assert.deepEqual([page.status, csv.status], [1, 1], page.stderr);
    const rows = rowsOf(csv).filter(({ item }) => item);
    const cards = [...page.stdout.matchAll(/<li class="result[^"]*" data-status="(\w+)"/g)].map(([, status]) => status);
    assert.deepEqual(cards.sort(), rows.map(({ status }) => status).sort());
    assert.ok(rows.some(({ outcome }) => outcome === "failed"));
    assert.match(page.stdout, /<mark /);
    for (const [, id] of page.stdout.matchAll(/href="#([^"]+)"/g)) assert.ok(page.stdout.includes(`id="${id}"`), id);
  });
}

/** A report, opened in Chromium. */
async function opened(t, html) {
  const url = pathToFileURL(join(tempFolder({ "report.html": html }), "report.html")).href;
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(url);
  assert.deepEqual(fetched, [url]);
  return page;
}

test("both reports have claimed against actual, the correction, a working and unread evidence", async (t) => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
  const messages = [{ role: "tool", content: [image] }];
  const answer = lines({ passages: ["The visit costs £65."], messages, answer: "The visit costs £85 [1]." });
  const record = { price: 300, delivery_fee: 12, currency: "EUR" };
  const facts = lines({ record, text: "With delivery, the total is €312." });
  const [corrected, working] = ["The visit costs £65 [1].", "EUR 12 + EUR 300 = €312"];
  const unread = "Not read as evidence: messages[0].content[0]";

  const [wrong] = rowsOf(await report("csv", ["answer"], answer));
  const [derived] = rowsOf(await report("csv", ["facts"], facts));
  assert.deepEqual([wrong.claimed, wrong.actual, wrong.corrected, derived.working], ["£85", "£65", corrected, working]);
  assert.ok(wrong.notes.includes(unread), wrong.notes);

  const page = await opened(t, (await report("html", ["answer"], answer)).stdout);
  for (const [selector, text] of [
    ["mark.wrong", "£85"],
    [".result u", "£85"],
    [".comparison", "Claimed £85 Actual £65"],
    [".corrected", corrected],
    ['.notes li:has-text("Not read")', unread],
  ]) {
    assert.equal(await page.textContent(selector), text);
  }
  await page.setContent((await report("html", ["facts"], facts)).stdout);
  assert.equal(await page.textContent(".working"), `Working: ${working}`);
});

test("a record's string is quoted once, as it reads", async () => {
  const request = { record: { guest: "Priya Raman" }, text: "The guest is Priya Raman." };
  assert.equal(rowsOf(await report("csv", ["facts"], lines(request)))[0].evidence, "[/guest] “Priya Raman”");
});

test("what checks nothing has no report", async () => {
  for (const command of ["predict", "eval"]) {
    const { status, stderr } = await report("html", [command, "examples/claims.json"]);
    assert.equal(status, 2);
    assert.match(stderr, /--format: expected text, json, yaml$/m);
  }
});

test("CSV keeps every line of a batch, and no cell is a formula", async () => {
  const names = ["=1+1", " @SUM(A1)", "+x", "-x", "a;=1+1", "007", 'Zoë "Z",\r\nRook'];
  const requests = [
    { id: "=A1", source: "Ida signed.", entities: names.map((name) => ({ name })) },
    "{",
    { source: "Ida signed.", entities: [] },
  ];
  const csv = await report("csv", ["entities", "--jsonl"], lines(...requests));
  assert.equal(csv.status, 2);
  assert.match(csv.stdout, /^\ufeff?line,id,.*\r\n/);
  const rows = rowsOf(csv);
  assert.deepEqual(
    rows.map(({ item }) => item),
    ["'=1+1", "' @SUM(A1)", "'+x", "'-x", "a;'=1+1", "'007", 'Zoë "Z", Rook', "", ""],
  );
  assert.deepEqual([rows[0].id, rows[7].line, rows[7].outcome, rows[8].line], ["'=A1", "2", "refused", "3"]);
  for (const cell of rows.flatMap(Object.values)) assert.doesNotMatch(cell, /(^|;)\s*[=+\-@]/);
});

test("a report leaves out what the baseline accepts", async () => {
  const args = [...COMMANDS[6], "--baseline", join(tempFolder(), "accepted.json"), "--update-baseline"];
  const csv = await report("csv", args);
  assert.equal(csv.status, 0);
  const rows = rowsOf(csv);
  assert.deepEqual(new Set(rows.map(({ outcome, item }) => outcome + item)), new Set(["passed"]));
  assert.equal(rows.find(({ id }) => id === "invoice.download").notes, "Accepted in the baseline: 1");
});

test("evidence is placed in its own passage, tool result or OCR line", async () => {
  const verifier = await createVerifier({ nli: false });
  const request = {
    passages: [
      { id: "a", text: "Gift cards never expire." },
      { id: "a", text: `😀 Hello. ${RETURNS}` },
    ],
    messages: [{ role: "tool", content: "The parcel weighs 4 kg." }],
    answer: `${RETURNS} The parcel weighs 4 kg.`,
  };
  const { items } = reviewAnswer(request, await verifier.verifyAnswer(request));
  const [passage, tool] = items.map(({ evidence }) => marked(evidence[0].span));
  assert.deepEqual([passage[0], passage[1], tool[0]], ["Passage a", 10, "messages[0]: tool"]);

  const scan = { source: [{ text: "Tax: 12" }, { text: "Qty: 12" }], data: { qty: 12 } };
  const [field] = reviewExtraction(scan, await verifier.verifyExtraction(scan)).items;
  assert.ok(field.evidence[0].span.start >= "Tax: 12\n".length);
  assert.deepEqual(marked(field.claim), ["Extracted data", 11, "12"]);
});

test("marks that overlap lose no text", () => {
  const runs = segments("abcdef", [
    { start: 1, end: 4 },
    { start: 3, end: 5 },
  ]);
  assert.deepEqual(
    runs.map(({ text, marks }) => text + marks.length),
    ["a0", "bc1", "d2", "e1", "f0"],
  );
});

test("in Chromium, a batch's page is worst first, shows text as text and leads to the evidence", async (t) => {
  const source = `${MARKUP}\n\n${"Our shop is by the harbour.\n\n".repeat(60)}${RETURNS}`;
  const batch = lines(
    { id: "sound", passages: [RETURNS], answer: `${RETURNS} [1]` },
    { id: "uncited", passages: [RETURNS], answer: RETURNS },
    {
      id: MARKUP,
      question: MARKUP,
      passages: [
        { id: "1", text: source },
        { id: MARKUP, text: "Gift cards never expire." },
      ],
      answer: `Gift cards never expire. ${RETURNS.replace("30", "60")} [1]`,
    },
    { id: "broken" },
  );
  const { status, stdout } = await report("html", ["answer", "--jsonl"], batch);
  assert.equal(status, 2);
  const page = await opened(t, stdout);

  const names = await page.locator("summary bdi").allTextContents();
  assert.deepEqual(names, ["Line 4: broken", `Line 3: ${MARKUP}`, "Line 2: uncited", "Line 1: sound"]);
  assert.deepEqual(await page.locator(".tally li").allTextContents(), ["1 refused", "2 not passed", "1 passed"]);
  assert.equal(await page.locator("script, img").count(), 0);
  const worst = page.locator("details").nth(1);
  assert.ok((await worst.locator(".sheet").allTextContents()).includes(source));
  const card = worst.locator(".result").first();
  assert.equal(await card.getAttribute("data-status"), "contradicted");

  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 740 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await card.locator("strong a").click();
    await card.locator(".quote a").first().click();
    const lit = page.locator("mark:has(:target)");
    assert.match(await lit.textContent(), /30 days/);
    const isInView = (mark) => {
      const { x, y, height } = mark.getClientRects()[0];
      return document.elementFromPoint(x + 2, y + height / 2) === mark;
    };
    assert.ok(await lit.evaluate(isInView), `at ${width}`);
  }
});
