// Builds and serves the demo once, and opens it as a visitor would.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { root } from "../support/veracade.mjs";

export const TIMEOUT_MS = 180_000;
/** A claim of the first example that only the model can settle. */
export const PARAPHRASE = "The end date of your contract stays the same";
const SETTLED = '#results[aria-busy="false"]';

const demo = spawn(process.execPath, ["scripts/demo.mjs"], {
  cwd: root,
  env: { ...process.env, PORT: "0" },
  stdio: ["ignore", "pipe", "inherit"],
});
export const [url] = String(await Promise.race([once(demo.stdout, "data"), once(demo, "exit")])).match(/http:\S+/);
const browser = await launchChromium();
// Shared, so that the model is downloaded once.
const context = await newContext({ permissions: ["clipboard-read", "clipboard-write"], serviceWorkers: "block" });
after(async () => {
  demo.kill();
  await browser.close();
});

export async function newContext(options) {
  const made = await browser.newContext(options);
  made.setDefaultTimeout(TIMEOUT_MS);
  return made;
}

/** Tests share a page, as each new one starts the model again. */
let shared;

/**
 * Opens a tab of the demo, with its first example. The test fails on any script error, or request to an origin that it
 * does not allow. A page that was allowed another origin is not used again.
 */
export async function open(t, tab, { allowed = [] } = {}) {
  shared ??= await context.newPage();
  const page = shared;
  const faults = [];
  const listeners = Object.entries({
    pageerror: (error) => faults.push(error.message),
    console: (message) => message.type() === "error" && faults.push(message.text()),
    request: (request) =>
      [url, ...allowed].some((origin) => request.url().startsWith(origin)) || faults.push(request.url()),
  });
  for (const [event, listener] of listeners) page.on(event, listener);
  t.after(async () => {
    await reset(page);
    for (const [event, listener] of listeners) page.off(event, listener);
    if (allowed.length > 0) {
      shared = undefined;
      await page.close();
    }
    assert.deepEqual(faults, []);
  });
  await page.setViewportSize({ width: 1280, height: 720 });
  if (page.url() === "about:blank") await page.goto(`${url}#${tab}`);
  await page.dispatchEvent(`#tab-${tab}`, "click");
  await results(page);
  return page;
}

async function reset(page) {
  page.once("dialog", (dialog) => dialog.accept());
  await page.evaluate(() => {
    document.querySelector("#options").reset();
    document.querySelector("#settings").open = false;
    document.querySelector("#forget").click();
  });
  await page.mouse.move(0, 0);
}

/** Each result as "status tier label", once the check is over. */
export async function results(page) {
  await page.waitForSelector(SETTLED, { state: "attached" });
  return page.$$eval(".result", (cards) =>
    cards.map((card) => `${card.dataset.status} ${card.dataset.tier} ${card.firstChild.textContent}`),
  );
}

export const litIn = (page, input) =>
  page.$$eval(`div:has(+ #input-${input}) .lit`, (marks) => marks.map((mark) => mark.textContent).join(""));

/** Drops a file on an input, and waits until it has been opened or refused. */
export async function drop(page, input, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent(`#input-${input}`, "drop", { dataTransfer });
  await page.locator("#undo, .complaint", { hasText: name }).first().waitFor();
}

export async function choose(page, label) {
  await page.selectOption("#examples", { label });
  return results(page);
}
