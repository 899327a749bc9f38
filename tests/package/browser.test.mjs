// The built files in a plain module page: no bundler, and a strict content security policy.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { manyPairs } from "../deploy/fixtures.mjs";
import { launchChromium, launchFirefox } from "../support/browser.mjs";
import { serve, staticFiles } from "../support/server.mjs";
import { createVerifier, root, tempFolder } from "../support/veracade.mjs";
import { PAIR, propertyOf, TIER_TWO } from "./fixtures.mjs";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const TIER_TWO_FILE = /\/(nli\.wasm|data-\d+\.bin)$/;

const site = tempFolder({
  "index.html":
    '<!doctype html><title>Test</title><link rel="icon" href="app.js"><script type="module" src="app.js"></script>',
  "app.js": `import { createVerifier } from "./dist/lib/entries/browser.js";
window.createVerifier = createVerifier;`,
});
symlinkSync(join(root, "pkg/dist"), join(site, "dist"), "junction");

const browser = await launchChromium();
after(() => browser.close());
const inNode = await createVerifier();
const expected = await inNode.verifyEntities(TIER_TWO);

/** Opens the page with empty storage. `intercept` may answer a request itself, and then returns true. */
async function visit(t, { policy = POLICY, intercept, before } = {}) {
  const files = staticFiles(site, { "content-security-policy": policy });
  const server = await serve((request, response) => intercept?.(request, response) || files(request, response));
  const page = await (await browser.newContext()).newPage();
  t.after(() => page.context().close().finally(server.close));
  if (before) await page.addInitScript(before);
  await page.goto(server.url);
  const verify = (options) =>
    page.evaluate(
      async ([request, settings]) => {
        window.verifier = await window.createVerifier(settings);
        return window.verifier.verifyEntities(request);
      },
      [TIER_TWO, options],
    );
  const downloads = () => server.requests.splice(0).filter((path) => TIER_TWO_FILE.test(path));
  return { page, verify, downloads, requests: server.requests };
}

test("the model runs in a Web Worker, gives Node's bits, and ends with the verifier", async (t) => {
  const { page, verify } = await visit(t);
  assert.deepEqual(await verify(), expected);
  assert.deepEqual(await page.evaluate((pair) => window.verifier.predict(pair), PAIR), await inNode.predict(PAIR));
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), page.evaluate(() => window.verifier.dispose())]);
});

test("the pairs of one request spread over several workers", async (t) => {
  const { page } = await visit(t);
  const request = manyPairs(6);
  const verify = async (claims) => {
    window.verifier ??= await window.createVerifier({ threads: 2 });
    return window.verifier.verifyClaims(claims);
  };
  assert.deepEqual(await page.evaluate(verify, request), await inNode.verifyClaims(request));
  if (page.workers().length < 2) await page.waitForEvent("worker");
  assert.deepEqual(await page.evaluate(verify, request), await inNode.verifyClaims(request));
  assert.equal(page.workers().length, 2);
});

test("the page's timers run during a prediction, so it can be aborted", async (t) => {
  const { page, verify } = await visit(t);
  await verify();
  const outcome = await page.evaluate(async (pair) => {
    const long = { ...pair, premise: `${pair.premise} `.repeat(60) };
    const code = await window.verifier.predict(long, { signal: AbortSignal.timeout(20) }).catch((error) => error.code);
    return [code, await window.verifier.predict(pair)];
  }, PAIR);
  assert.deepEqual(outcome, ["aborted", await inNode.predict(PAIR)]);
});

test("a second visit downloads no model, and replaces only a damaged copy", async (t) => {
  const { page, verify, downloads } = await visit(t);
  await verify();
  assert.ok(downloads().length > 2);
  await page.reload();
  assert.deepEqual(await verify(), expected);
  assert.deepEqual(downloads(), []);

  await page.evaluate(async () => {
    const cache = await caches.open("veracade:model");
    const key = (await cache.keys()).find(({ url }) => !url.endsWith(".json"));
    const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
    bytes[100] ^= 1;
    await cache.put(key, new Response(bytes));
    await cache.put("https://veracade.invalid/earlier-version", new Response("old"));
  });
  assert.deepEqual(await verify(), expected);
  assert.equal(downloads().length, 1);
  assert.equal(await page.evaluate(() => caches.match("https://veracade.invalid/earlier-version")), undefined);
});

test("the language tables are downloaded only for a locale that needs them, or a translation", async (t) => {
  const { page, verify, requests } = await visit(t);
  const fetched = () => requests.splice(0).filter((path) => path.endsWith("languages.bin")).length;
  await verify({ nli: false, locale: "en-GB" });
  assert.equal(fetched(), 0);
  const request = {
    task_id: "a",
    source_text: "Bring twelve chairs.",
    hypothesis_text: "Bring zwölf Stühle mit.",
    target_lang: "de",
  };
  const translate = () => page.evaluate((pair) => window.verifier.verifyTranslation(pair), request);
  assert.deepEqual(await translate(), await translate());
  assert.equal(fetched(), 1);
  await verify({ nli: false, locale: "de" });
  assert.equal(fetched(), 1);
});

test("a pack from a URL works when its server is gone", async (t) => {
  let gone = false;
  const intercept = (request) => gone && request.url.includes("/model/") && request.destroy();
  const { verify } = await visit(t, { intercept });
  await verify({ nli: { model: "dist/model" } });
  gone = true;
  assert.deepEqual(await verify({ nli: { model: "dist/model" } }), expected);
});

test("Tier 2 still works with no storage, or where no worker may start", async (t) => {
  const before = () => Object.defineProperty(window, "caches", { get: () => undefined.denied });
  const { page, verify } = await visit(t, { before, policy: `${POLICY}; worker-src 'none'` });
  assert.deepEqual(await verify(), expected);
  assert.deepEqual(page.workers(), []);
});

const answering = (reply) => (request, response) => request.url.endsWith("data-0.bin") && reply(response);
for (const [fault, setup, reason] of [
  ["no SIMD", { before: () => Object.assign(WebAssembly, { validate: () => false }) }, /no WebAssembly SIMD/],
  ["a failed download", { intercept: answering((response) => response.writeHead(500).end()) }, /data-0\.bin.*500/],
  [
    "a wrong file",
    { intercept: answering((response) => response.end(Buffer.alloc(8 << 20))) },
    /data-0\.bin is corrupt/,
  ],
]) {
  test(`with ${fault}, Tier 1 works and the result says why Tier 2 did not`, async (t) => {
    const result = await (await visit(t, setup)).verify();
    assert.equal(result.entities[0].status, "supported");
    assert.equal(propertyOf(result).verified, false);
    assert.match(propertyOf(result).reason, reason);
  });
}

test("Firefox gives Node's result", async (t) => {
  const server = await serve(staticFiles(site, { "content-security-policy": POLICY }));
  const firefox = await launchFirefox();
  t.after(() => firefox.close().finally(server.close));
  const page = await firefox.newPage();
  await page.goto(server.url);
  const verify = async (request) => JSON.stringify(await (await window.createVerifier()).verifyEntities(request));
  assert.deepEqual(JSON.parse(await page.evaluate(verify, TIER_TWO)), expected);
});
