// The demo in real browsers, with the real model. The imported tests share this process, and so one build of the demo.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchFirefox } from "../support/browser.mjs";
import { serve, staticFiles } from "../support/server.mjs";
import { root } from "../support/veracade.mjs";
import { drop, litIn, newContext, open, PARAPHRASE, results, TIMEOUT_MS, url } from "./visitor.mjs";
import "./own-text.mjs";
import "./on-screen.mjs";

test("under any path, Tier 1 shows at once and Tier 2 follows the download; a second visit needs no network", async (t) => {
  const files = staticFiles(join(root, "www"));
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const server = await serve(async (request, response) => {
    if (request.url.includes("data-1")) await held;
    files(request, response);
  });
  const visitor = await newContext();
  t.after(() => Promise.all([visitor.close(), server.close()]));
  const page = await visitor.newPage();
  await page.goto(`${server.url}/dist/`);
  await page.waitForSelector('[data-status="supported"][data-tier="1"]');
  await page.waitForSelector("#loading progress");
  assert.equal(await page.locator('[data-tier="2"]').count(), 0);
  assert.match(await page.locator(".result", { hasText: PARAPHRASE }).textContent(), /… checking/);
  assert.doesNotMatch(await page.textContent("#outcome"), /turned off/);

  release();
  const first = await results(page);
  assert.ok(first.includes(`supported 2 ${PARAPHRASE} [3].`), first.join("\n"));
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  server.close();
  await visitor.setOffline(true);
  await page.reload();
  assert.deepEqual(await results(page), first);
});

/** One for each example. Rules find them all, so they hold for any model. */
const FAULTS = {
  answer: [/^contradicted 1 .*£85/, /^unsupported 1 .*changed the address/, /^unsupported 1 .*60 days/],
  extraction: [/^contradicted 1 \/total/, /^contradicted 1 \/lines\/0\/qty/],
  entities: [/^contradicted 1 .*founded/, /^contradicted 1 .*minimum_order/],
  facts: [/^contradicted 1 1\.2 kg/, /^contradicted 1 21 June/, /^contradicted 1 Friday/],
  translation: [/^contradicted 1 Date changed/, /^contradicted 1 Number changed/, /^contradicted 1 Number changed/],
  subtitles: [/^contradicted 1 Number changed/, /^contradicted 1 Timing invalid/],
};
const LISTS_ONLY_FAULTS = ["translation", "subtitles"];

for (const [tab, faults] of Object.entries(FAULTS)) {
  test(`every example of the ${tab} tab has its fault found, with the worst first`, async (t) => {
    const page = await open(t, tab);
    assert.equal(await page.locator("#examples option").count(), faults.length);
    for (const [index, fault] of faults.entries()) {
      await page.selectOption("#examples", { index });
      const found = await results(page);
      assert.ok(
        found.some((line) => fault.test(line)),
        found.join("\n"),
      );
      assert.match(found[0], /^(contradicted|unsupported)/);
      if (!LISTS_ONLY_FAULTS.includes(tab)) assert.match(found.at(-1), /^supported/);
      assert.match(await page.textContent("#cost"), /Nothing left this device/);
    }
  });
}

test("focusing a result, or pointing at its claim, lights its evidence", async (t) => {
  const page = await open(t, "entities");
  await page.locator(".result", { hasText: "employees = 140" }).focus();
  assert.equal(await litIn(page, "source"), "Norrvik Labs was founded in 2011 and has 140 employees.");
  assert.equal(await litIn(page, "entities"), "140");

  const claim = await page.locator('mark[data-mark="contradicted"]').boundingBox();
  await page.mouse.move(claim.x + claim.width / 2, claim.y + claim.height / 2);
  assert.equal(await litIn(page, "source"), "2011");
});

test("pasted markup stays text", async (t) => {
  const page = await open(t, "entities");
  const markup = '<script>document.title="run"</script><img src=x onerror="document.title=\'run\'">';
  await page.fill("#input-source", `Ada wrote ${markup} today.`);
  await page.fill("#input-entities", JSON.stringify([{ name: markup }]));
  assert.ok((await results(page))[0].endsWith(markup));
  assert.equal(await page.locator("main script, main img").count(), 0);
  assert.notEqual(await page.title(), "run");
});

test("broken JSON is explained, and edits outlive a change of tab made by keyboard", async (t) => {
  const page = await open(t, "entities");
  await page.fill("#input-entities", "[{");
  await results(page);
  assert.match(await page.textContent("#error"), /Extracted entities is not valid JSON/);
  await page.press("#tab-entities", "ArrowLeft");
  assert.equal(await page.getAttribute("#tab-extraction", "aria-selected"), "true");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.inputValue("#input-entities"), "[{");
});

test("a dropped file fills its input, and a dropped request fills them all", async (t) => {
  const page = await open(t, "entities");
  await drop(page, "source", "note.txt", Buffer.from("\ufeffZoë Hart\r\nsigned.", "utf16le"));
  await page.waitForSelector('div:has(+ #input-source):has-text("Zoë Hart")', { state: "attached" });
  assert.equal(await page.inputValue("#input-source"), "Zoë Hart\nsigned.");

  await drop(
    page,
    "source",
    "request.json",
    Buffer.from(JSON.stringify({ source: "Ida signed.", entities: [{ name: "Ida" }] })),
  );
  await page.waitForSelector('.result:has-text("Ida")');
  assert.deepEqual(await results(page), ["supported 1 Ida"]);
});

test("a threshold changes the result", async (t) => {
  const page = await open(t, "entities");
  await page.click("summary");
  await page.fill('[name="exact_match_threshold"]', "0.85");
  assert.ok((await results(page)).includes("supported 1 Fenwik Capital"));
});

test("the judge is asked only on request, and its key is neither stored nor copied", async (t) => {
  const keys = [];
  const judge = await serve((request, response) => {
    if (request.method === "POST") keys.push(request.headers.authorization);
    const content = JSON.stringify({ verdicts: [{ id: 1, verdict: "unsupported", quote: "", reason: "misspelt" }] });
    response.writeHead(200, {
      "access-control-allow-origin": "*",
      "access-control-allow-headers": "authorization, content-type",
    });
    response.end(JSON.stringify({ choices: [{ finish_reason: "stop", message: { content } }] }));
  });
  t.after(judge.close);
  const page = await open(t, "entities", { allowed: [judge.url] });
  await page.fill("#input-entities", '[{"name": "Fenwik Capital"}]');
  await page.fill("#input-source", "Fenwick Capital has to approve the budget.");
  await page.click("summary");
  await page.selectOption('[name="provider"]', "openai");
  for (const [name, value] of Object.entries({ url: judge.url, model: "small", api_key: "secret-key" }))
    await page.fill(`[name="${name}"]`, value);
  await results(page);
  assert.deepEqual(judge.requests, []);

  await page.click("#ask-judge");
  assert.ok((await results(page)).includes("unsupported 3 Fenwik Capital"));
  assert.deepEqual(keys, ["Bearer secret-key"]);
  assert.match(await page.textContent("#cost"), /1 request went to the judge/);

  const copied = async (button) => {
    await page.click(button);
    await page.waitForSelector(`${button}:has-text("Copied")`);
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(JSON.parse(await copied("#copy-json")).usage.judge_calls, 1);
  const code = await copied("#copy-code");
  assert.ok(
    code.includes("verifier.verifyEntities(") && code.includes("YOUR_KEY") && !code.includes("secret-key"),
    code,
  );
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie]));
  assert.ok(stored.includes("Fenwik") && !stored.includes("secret-key"), stored);
});

test("no tab is wider than a phone", async (t) => {
  const page = await open(t, "entities");
  await page.setViewportSize({ width: 360, height: 740 });
  await page.click("summary");
  for (const tab of Object.keys(FAULTS)) {
    await page.click(`#tab-${tab}`);
    await results(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
  }
});

test("the built page names no other origin to load from", () => {
  assert.doesNotMatch(
    readFileSync(join(root, "www/dist/index.html"), "utf8"),
    /(src|href)="(https?:)?\/|unsafe-inline|'unsafe-eval'/,
  );
});

test("Firefox reaches a Tier 2 result", async (t) => {
  const firefox = await launchFirefox();
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  await page.goto(url);
  const card = await page.waitForSelector('[data-status="supported"][data-tier="2"]', { timeout: TIMEOUT_MS });
  assert.ok((await card.evaluate((found) => found.textContent)).includes(PARAPHRASE));
});
