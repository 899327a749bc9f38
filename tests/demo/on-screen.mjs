// What the page says is true, and shows what is wrong and where.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/server.mjs";
import { choose, litIn, newContext, open, PARAPHRASE, results, url } from "./visitor.mjs";

const isInView = (locator) =>
  locator.evaluate((found) => {
    const { top, bottom } = found.getBoundingClientRect();
    const frame = found.closest(".sheet")?.getBoundingClientRect() ?? { top, bottom };
    return top >= Math.max(0, frame.top) && bottom <= Math.min(innerHeight, frame.bottom);
  });

function gate() {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  return { held, release };
}

test("the page says when the judge has the text, sends it once, and keeps the verdicts across tabs", async (t) => {
  const [arrival, reply] = [gate(), gate()];
  let posts = 0;
  const judge = await serve(async (request, response) => {
    if (request.method === "POST") {
      posts++;
      arrival.release();
      await reply.held;
    }
    const content = JSON.stringify({ verdicts: [{ id: 1, verdict: "unsupported", quote: "", reason: "misspelt" }] });
    response.writeHead(200, { "access-control-allow-origin": "*", "access-control-allow-headers": "*, authorization" });
    response.end(JSON.stringify({ choices: [{ finish_reason: "stop", message: { content } }] }));
  });
  t.after(judge.close);
  const page = await open(t, "entities", { allowed: [judge.url] });
  await page.fill("#input-source", "The company raised money from Fenwick Capital.");
  await page.fill("#input-entities", '[{"name": "Fenwik Capital"}]');
  await page.click("summary");
  await page.selectOption('[name="provider"]', "openai");
  for (const [name, value] of Object.entries({ url: judge.url, model: "small", api_key: "key" }))
    await page.fill(`[name="${name}"]`, value);
  await results(page);
  await page.click("#ask-judge");
  await arrival.held;
  assert.match(await page.textContent("#cost"), /going to the judge/);
  assert.ok(await page.isDisabled("#ask-judge"));

  await page.click("#tab-facts");
  await results(page);
  assert.match(await page.textContent("#cost"), /has gone to the judge/);
  reply.release();
  await page.click("#tab-entities");
  assert.ok((await results(page)).includes("unsupported 3 Fenwik Capital"));
  assert.ok(await page.isDisabled("#ask-judge"));
  assert.equal(posts, 1);
});

test("empty input neither passes nor fails, and a failure has its reason", async (t) => {
  const page = await open(t, "facts");
  await page.fill("#input-text", "Good morning.");
  await page.fill("#input-record", '{"price": 3}');
  await results(page);
  assert.equal(await page.textContent("#verdict"), "Nothing checked");
  assert.match(await page.textContent("#notes"), /no statement or value to check/);
  for (const tab of ["entities", "extraction", "answer", "facts", "translation", "subtitles"]) {
    await page.click(`#tab-${tab}`);
    await page.click("#start-empty");
    assert.deepEqual(await results(page), []);
    assert.equal(await page.textContent("#verdict"), "Nothing checked");
    assert.match(await page.textContent("#error"), /^Fill in “/);
  }
});

test("the wrong words are underlined, with claimed against actual, and the corrected answer passes", async (t) => {
  const page = await open(t, "answer");
  await page.fill("#input-passages", "[1] The visit costs £65.");
  await page.fill("#input-answer", "The visit costs £85 [1].");
  await results(page);
  for (const selector of ["mark.wrong", ".result u"]) {
    assert.equal(await page.textContent(selector), "£85");
    assert.equal(await page.$eval(selector, (words) => getComputedStyle(words).textDecorationLine), "underline");
  }
  assert.equal(await page.textContent(".comparison"), "Claimed £85 Actual £65");
  assert.equal(await page.textContent(".corrected"), "The visit costs £65 [1].");
  await page.click("#apply");
  assert.deepEqual(await results(page), ["supported 1 The visit costs £65 [1]."]);
  assert.equal(await page.locator("#apply").count(), 0);
});

test("a correction to JSON changes only the wrong value", async (t) => {
  const page = await open(t, "extraction");
  const typed = '```json\n{ "total":30, // paid\n  "currency": "GBP" }\n```';
  await page.fill("#input-data", typed);
  await page.fill("#input-source", "Total: £22.55\nCash: £30.00");
  await results(page);
  await page.click("#apply");
  assert.equal(await page.inputValue("#input-data"), typed.replace("30", "22.55"));
});

test("evidence that could not be read is named", async (t) => {
  const page = await open(t, "answer");
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
  await page.fill("#input-messages", JSON.stringify([{ role: "tool", content: [image] }]));
  await results(page);
  assert.match(await page.textContent("#notes"), /Not read as evidence: messages\[0\]\.content\[0\]/);
});

test("a derived value shows its working, and a correction can be applied and undone", async (t) => {
  const page = await open(t, "facts");
  await choose(page, "A listing from a record");
  const wrong = await page.inputValue("#input-text");
  assert.match(await page.textContent(".working"), /12 \+ .*300 = €312/);
  assert.match(await page.textContent(".corrected"), /1\.8 kg/);
  await page.click("#apply");
  await results(page);
  assert.match(await page.inputValue("#input-text"), /1\.8 kg/);
  assert.match(await page.textContent("#verdict"), /✓ Passed/);
  await page.click("#undo");
  assert.equal(await page.inputValue("#input-text"), wrong);
});

test("an agent's claim lights its tool result", async (t) => {
  const page = await open(t, "answer");
  await choose(page, "An agent with tool results");
  assert.ok(await page.$eval(".sheet:has(#input-messages)", (sheet) => sheet.scrollTop > 0), "opens at the results");
  await page.locator(".result", { hasText: "The subtotal was" }).first().focus();
  assert.match(await litIn(page, "messages"), /84\.00/);
});

test("on a desktop, Enter on a result scrolls to its evidence", async (t) => {
  const page = await open(t, "entities");
  await page.fill("#input-source", `${"Nothing happened.\n".repeat(80)}Ida signed.`);
  await page.fill("#input-entities", '[{"name": "Ida"}]');
  await results(page);
  const evidence = page.locator("div:has(+ #input-source) mark");
  assert.equal(await isInView(evidence), false);
  await page.press(".result", "Enter");
  assert.ok(await isInView(evidence));
});

test("on a phone, a tap on a result scrolls to its evidence, and a button leads back", async (t) => {
  const page = await open(t, "entities");
  await page.setViewportSize({ width: 360, height: 640 });
  await page.fill("#input-source", `${"Nothing happened.\n".repeat(80)}Ida signed.\n${"It rained.\n".repeat(40)}`);
  await page.fill("#input-entities", '[{"name": "Ida"}]');
  await results(page);
  const [card, evidence] = [page.locator(".result"), page.locator("div:has(+ #input-source) mark")];
  await card.evaluate((found) => found.scrollIntoView());
  assert.equal(await isInView(evidence), false);
  await card.click();
  assert.ok(await isInView(evidence));
  assert.match(await litIn(page, "source"), /Ida/);
  await page.click("#back-to-result");
  assert.ok(await isInView(card));
});

test("the focus stays on its result when Tier 2 arrives", async (t) => {
  const visitor = await newContext({ serviceWorkers: "block" });
  t.after(() => visitor.close());
  const { held, release } = gate();
  await visitor.route("**/*data-1*", (route) => held.then(() => route.continue()));
  const page = await visitor.newPage();
  await page.goto(url);
  await page.locator(".result", { hasText: PARAPHRASE }).focus();
  assert.match(await page.textContent(".result:focus"), /checking/);
  release();
  await results(page);
  assert.match(await page.textContent(".result:focus"), new RegExp(`^${PARAPHRASE}.*Tier 2`));
  assert.match(await litIn(page, "passages"), /end date does not change/);
});
