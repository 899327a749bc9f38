// Builds the demo into www/dist: static files that work under any path.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { distDir, exec, root, write } from "../build/support.mjs";

export const siteDir = join(root, "www/dist");

/** The parts of the package that the page never loads. */
const UNUSED = /^(onnx|lib\/(cli|http|worker|integrations|nli\/pack))(\/|$)|\.d\.ts$/;
/** The parts of the command line that the page reads its input with. */
const READERS = ["lib/cli/parse.js", "lib/cli/translation/language.js"];
/** The files through which the page reaches parts of the package that are not public. */
const BRIDGES = ["app/reading.js", "app/review.js"];
/** The package keeps these in the Cache API itself, once it has checked their hashes. */
const KEPT_BY_PACKAGE = /^veracade\/(model|nli)\//;

export async function buildSite() {
  rmSync(siteDir, { recursive: true, force: true });
  cpSync(join(root, "www/public"), siteDir, { recursive: true });
  cpSync(distDir, join(siteDir, "veracade"), {
    recursive: true,
    filter: (path) => !UNUSED.test(urlPath(distDir, path)),
  });
  for (const file of READERS) cpSync(join(distDir, file), join(siteDir, "veracade", file));
  for (const project of ["www", "www/offline"]) {
    exec(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", project]);
  }
  write(join(siteDir, "app/veracade.js"), 'export * from "../veracade/lib/entries/browser.js";\n');
  for (const path of BRIDGES.map((name) => join(siteDir, name))) {
    write(path, readFileSync(path, "utf8").replaceAll("../../pkg/dist/", "../veracade/"));
  }
  const { REVIEW_STYLE } = await import(pathToFileURL(join(distDir, "lib/review/style.js")).href);
  write(join(siteDir, "review.css"), REVIEW_STYLE);
  finishServiceWorker();
}

/** Gives it the files to keep, and makes it a classic script, which every browser can run. */
function finishServiceWorker() {
  const worker = join(siteDir, "service-worker.js");
  const paths = readdirSync(siteDir, { recursive: true, encoding: "utf8" }).map((name) => join(siteDir, name));
  const kept = paths
    .filter((path) => statSync(path).isFile() && path !== worker && !KEPT_BY_PACKAGE.test(urlPath(siteDir, path)))
    .sort();
  const version = kept.reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256")).digest("hex");
  const site = { version, files: kept.map((path) => urlPath(siteDir, path)) };
  write(worker, `const SITE = ${JSON.stringify(site)};\n${readFileSync(worker, "utf8").replace("export {};", "")}`);
}

/**
 * @param {string} folder
 * @param {string} path
 */
function urlPath(folder, path) {
  return relative(folder, path).replaceAll(sep, "/");
}
