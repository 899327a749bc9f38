// Real browsers, headless.
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { findBrowser } from "../../scripts/browsers.mjs";

/** A Playwright browser. */
export function launchChromium() {
  return chromium.launch({ executablePath: findBrowser("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

/** A Puppeteer browser, as Playwright drives only its own build of Firefox. */
export function launchFirefox() {
  return puppeteer.launch({ browser: "firefox", executablePath: findBrowser("firefox"), timeout: 120_000 });
}
