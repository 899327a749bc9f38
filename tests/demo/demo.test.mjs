// The demo in real browsers, with the real model.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium, launchFirefox } from "../support/browser.mjs";
import { serve, staticFiles } from "../support/server.mjs";
import { root } from "../support/veracade.mjs";

const TIMEOUT_MS = 180_000;
const SETTLED = '#results[aria-busy="false"]';

const demo = spawn(process.execPath, ["scripts/demo.mjs"], {
  cwd: root,
  env: { ...process.env, PORT: "0" },
  stdio: ["ignore", "pipe", "inherit"],
});
const [url] = String(await Promise.race([once(demo.stdout, "data"), once(demo, "exit")])).match(/http:\S+/);
const browser = await launchChromium();
// Shared, so that the model is downloaded once.
const context = await newContext({ permissions: ["clipboard-read", "clipboard-write"], serviceWorkers: "block" });
after(async () => {
  demo.kill();
  await browser.close();
});

async function newContext(options) {
  const made = await browser.newContext(options);
  made.setDefaultTimeout(TIMEOUT_MS);
  return made;
}

/** Opens a tab of the demo. The test fails on any script error, or request to an origin that it does not allow. */
async function open(t, tab, { allowed = [] } = {}) {
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => [url, ...allowed].some((origin) => request.url().startsWith(origin)) || faults.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${url}#${tab}`);
  await results(page);
  return page;
}

/** Each result as "status tier label", once the check is over. */
async function results(page) {
  await page.waitForSelector(SETTLED, { state: "attached" });
  return page.$$eval(".result", (cards) =>
    cards.map((card) => `${card.dataset.status} ${card.dataset.tier} ${card.firstChild.textContent}`),
  );
}

const litIn = (page, input) =>
  page.$$eval(`div:has(+ #input-${input}) .lit`, (marks) => marks.map((mark) => mark.textContent).join(""));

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

  release();
  const first = await results(page);
  assert.ok(first.includes('supported 2 educatedAt: "University of Helsinki"'), first.join("\n"));
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  server.close();
  await visitor.setOffline(true);
  await page.reload();
  assert.deepEqual(await results(page), first);
});

const FAULTS = {
  entities: [/^contradicted 1 founded/, /^contradicted 1 built/],
  extraction: [/^contradicted 1 \/lines\/0\/qty/, /^(?!supported)\w+ \d \/monthly_rent/],
  answer: [/^contradicted \d .*60 days/, /^unsupported \d .*Museum Prize/],
  facts: [/^contradicted 1 Friday/, /^contradicted 1 1\.2/],
  translation: [/^contradicted 1 Date changed/, /^contradicted 1 Number changed/],
  subtitles: [/^contradicted 1 Number changed/, /^contradicted 1 Timing invalid/],
};

for (const [tab, faults] of Object.entries(FAULTS)) {
  test(`every example of the ${tab} tab has its fault found, and something that is right`, async (t) => {
    const page = await open(t, tab);
    assert.equal(await page.locator("#examples option").count(), faults.length);
    for (const [index, fault] of faults.entries()) {
      await page.selectOption("#examples", { index });
      const found = await results(page);
      assert.ok(
        found.some((line) => fault.test(line)) && found.some((line) => line.startsWith("supported")),
        found.join("\n"),
      );
      assert.match(await page.textContent("#cost"), /Nothing left this device/);
    }
  });
}

test("focusing a result, or pointing at its claim, lights its evidence", async (t) => {
  const page = await open(t, "entities");
  await page.locator(".result", { hasText: "educatedAt" }).focus();
  assert.equal(await litIn(page, "source"), "She had studied physics at the University of Helsinki.");
  assert.equal(await litIn(page, "entities"), '"University of Helsinki"');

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
  assert.equal(await page.getAttribute("#tab-subtitles", "aria-selected"), "true");
  await page.keyboard.press("Home");
  assert.equal(await page.inputValue("#input-entities"), "[{");
});

test("a dropped file fills its input, and a dropped request fills them all", async (t) => {
  const page = await open(t, "entities");
  const drop = async (bytes) => {
    const dataTransfer = await page.evaluateHandle(
      (content) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(content)], "dropped"));
        return transfer;
      },
      [...bytes],
    );
    await page.dispatchEvent("#input-source", "drop", { dataTransfer });
  };
  await drop(Buffer.from("\ufeffZoë Hart\r\nsigned.", "utf16le"));
  await page.waitForSelector('div:has(+ #input-source):has-text("Zoë Hart")', { state: "attached" });
  assert.equal(await page.inputValue("#input-source"), "Zoë Hart\nsigned.");

  await drop(Buffer.from(JSON.stringify({ source: "Ida signed.", entities: [{ name: "Ida" }] })));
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
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length), 0);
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
  assert.match(await card.evaluate((found) => found.textContent), /University of Helsinki/);
});
