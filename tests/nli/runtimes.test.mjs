import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { serve, staticFiles } from "../support/server.mjs";
import { createVerifier, root } from "../support/veracade.mjs";
import { startWorker, workerProject } from "../support/workerd.mjs";
import { encoderPack } from "./hub-packs.mjs";
import { packFolder, REFERENCE } from "./support.mjs";

const PAIRS = REFERENCE.map(({ premise, hypothesis }) => ({ premise, hypothesis }));
const verifier = await createVerifier();
const inNode = await Promise.all(PAIRS.map((pair) => verifier.predict(pair)));

test("Chromium gives the same bits as Node", async (t) => {
  const [server, browser] = [await serve(staticFiles(join(root, "pkg/dist"))), await launchChromium()];
  t.after(() => browser.close().finally(server.close));
  const page = await browser.newPage();
  await page.goto(`${server.url}/model/manifest.json`);
  const inChromium = await page.evaluate(async (pairs) => {
    const verifier = await (await import("/lib/entries/browser.js")).createVerifier();
    return Promise.all(pairs.map((pair) => verifier.predict(pair)));
  }, PAIRS);
  assert.deepEqual(inChromium, inNode);
});

test("workerd gives the same bits as Node", async (t) => {
  const assets = { directory: packFolder, binding: "MODEL" };
  const folder = workerProject({
    "wrangler.jsonc": JSON.stringify({ name: "parity", main: "index.js", compatibility_date: "2025-09-01", assets }),
    "index.js": `
      import { createVerifier } from "veracade";
      export default {
        async fetch(request, env) {
          const verifier = await createVerifier({ nli: { model: env.MODEL } });
          return Response.json(await Promise.all((await request.json()).map((pair) => verifier.predict(pair))));
        },
      };`,
  });
  const worker = await startWorker(join(folder, "wrangler.jsonc"));
  t.after(worker.close);
  const response = await worker.fetch("/predict", { method: "POST", body: JSON.stringify(PAIRS) });
  assert.deepEqual(await response.json(), inNode);
});

const TRANSLATION = {
  source_text: "The ferry sails at dawn unless the harbour is frozen.",
  hypothesis_text: "Паром отходит на рассвете.",
  source_lang: "en",
  target_lang: "ru",
};
const encoder = await encoderPack();
const report = await (await createVerifier({ encoder })).verifyTranslation(TRANSLATION);

test("Chromium's encoder gives the same report as Node's", async (t) => {
  const [files, pack] = [staticFiles(join(root, "pkg/dist")), staticFiles(encoder)];
  const server = await serve((request, response) =>
    (/^\/(manifest|data-)/.test(request.url) ? pack : files)(request, response),
  );
  const browser = await launchChromium();
  t.after(() => browser.close().finally(server.close));
  const page = await browser.newPage();
  await page.goto(`${server.url}/manifest.json`);
  const inChromium = await page.evaluate(async (request) => {
    const verifier = await (await import("/lib/entries/browser.js")).createVerifier({ encoder: "/" });
    return verifier.verifyTranslation(request);
  }, TRANSLATION);
  assert.equal(report.notes.details[0].tier, 2);
  assert.deepEqual(inChromium, report);
});

test("workerd's encoder does, within a Worker's memory", async (t) => {
  const assets = { directory: encoder, binding: "ENCODER" };
  const folder = workerProject({
    "wrangler.jsonc": JSON.stringify({ name: "parity", main: "index.js", compatibility_date: "2025-09-01", assets }),
    "index.js": `
      import { createVerifier } from "veracade";
      export default {
        async fetch(request, env) {
          const verifier = await createVerifier({ nli: false, encoder: env.ENCODER });
          return Response.json([await verifier.verifyTranslation(await request.json()), verifier.memoryBytes]);
        },
      };`,
  });
  const worker = await startWorker(join(folder, "wrangler.jsonc"));
  t.after(worker.close);
  const response = await worker.fetch("/check", { method: "POST", body: JSON.stringify(TRANSLATION) });
  const [inWorkerd, memoryBytes] = await response.json();
  assert.deepEqual(inWorkerd, report);
  assert.ok(memoryBytes > 70e6 && memoryBytes < 100e6, `${memoryBytes} bytes`);
});
