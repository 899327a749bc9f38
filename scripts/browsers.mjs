// Finds the browsers that the tests drive, and installs them in CI.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { BuildError, exec } from "./build/support.mjs";

const BROWSERS = {
  chromium: {
    launcher: "launchChromium",
    setting: "CHROMIUM_PATH",
    debianPackage: "chromium",
    programs: ["chromium", "chromium-browser", "google-chrome"],
    macPath: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  },
  firefox: {
    launcher: "launchFirefox",
    setting: "FIREFOX_PATH",
    debianPackage: "firefox-esr",
    programs: ["firefox-esr", "firefox"],
    macPath: "/Applications/Firefox.app/Contents/MacOS/firefox",
  },
};

/**
 * The path of a browser's program, if it is installed.
 * @param {keyof typeof BROWSERS} name
 */
export function findBrowser(name) {
  const { setting, programs, macPath } = BROWSERS[name];
  return process.env[setting] || [...programs.flatMap(placesOnPath), macPath].find((path) => existsSync(path));
}

/**
 * The browsers that the text of some tests launches.
 * @param {string} source
 */
export function browsersUsedBy(source) {
  const names = /** @type {(keyof typeof BROWSERS)[]} */ (Object.keys(BROWSERS));
  return names.filter((name) => source.includes(BROWSERS[name].launcher));
}

/**
 * Says what to install if a browser is missing. Only with VERACADE_INSTALL_BROWSERS, as root on Debian, does it install.
 * @param {(keyof typeof BROWSERS)[]} names
 */
export function ensureBrowsers(names) {
  const missing = names.filter((name) => !findBrowser(name));
  if (missing.length === 0) return;
  const packages = missing.map((name) => BROWSERS[name].debianPackage);
  const canInstall = process.getuid?.() === 0 && placesOnPath("apt-get").some((path) => existsSync(path));
  if (!process.env.VERACADE_INSTALL_BROWSERS || !canInstall) {
    const settings = missing.map((name) => BROWSERS[name].setting).join(" and ");
    throw new BuildError(
      `the tests need ${missing.join(" and ")}: install (on Debian, apt-get install ${packages.join(" ")}), or set ${settings}`,
    );
  }
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  exec("apt-get", ["update", "-qq"], { env });
  exec("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages], { env });
}

/** @param {string} program */
function placesOnPath(program) {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
}
