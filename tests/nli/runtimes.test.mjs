import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { serve, staticFiles } from "../support/server.mjs";
import { createVerifier, root } from "../support/veracade.mjs";
import { startWorker, workerProject } from "../support/workerd.mjs";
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
