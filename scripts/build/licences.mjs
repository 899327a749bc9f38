// Gathers the licences of the crates and data that are compiled into the wasm modules.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { distDir, exec, root, write } from "./support.mjs";
import { settings } from "./wasm.mjs";

/** @typedef {{name: string, version: string, license: string, source: string | null, manifest_path: string}} Crate */

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;
const DATA_LICENCES = {
  "Unicode CLDR": "src/value/data/cldr/LICENSE",
  SCOWL: "src/text/language/english.LICENSE",
};
const RULE = "=".repeat(80);

export async function run() {
  const crates = shippedCrates();
  /** Many crates share a text, which is printed once. @type {Map<string, {text: string, users: string[]}>} */
  const texts = new Map();
  for (const crate of crates) {
    const folder = dirname(crate.manifest_path);
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!file.isFile() || !LICENCE_FILE.test(file.name)) continue;
      const text = readFileSync(join(folder, file.name), "utf8").trim();
      const key = text.replace(/\s+/g, " ");
      texts.set(key, { text, users: [...(texts.get(key)?.users ?? []), crate.name] });
    }
  }
  for (const [name, file] of Object.entries(DATA_LICENCES)) {
    texts.set(name, { text: readFileSync(join(root, file), "utf8").trim(), users: [name] });
  }
  const sections = [
    "The wasm modules contain Rust's standard library (MIT OR Apache-2.0) and these crates.",
    crates.map(({ name, version, license }) => `${name} ${version}: ${license}`).join("\n"),
    ...[...texts.values()].map(({ text, users }) => `${RULE}\n${[...new Set(users)].join(", ")}\n${RULE}\n\n${text}`),
  ];
  write(join(distDir, "THIRD-PARTY-LICENSES.txt"), `${sections.join("\n\n")}\n`);
}

function shippedCrates() {
  const roots = Object.values(settings.modules).flatMap(({ crate }) => ["-p", crate]);
  const filter = ["--edges", "normal,no-proc-macro", "--target", settings.target];
  const tree = exec("cargo", ["tree", ...roots, ...filter, "--prefix", "none"], { capture: true });
  const shipped = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{packages: Crate[]}} */
  const { packages } = JSON.parse(
    exec("cargo", ["metadata", "--format-version", "1", "--filter-platform", settings.target], { capture: true }),
  );
  return packages.filter(({ name, version, source }) => source !== null && shipped.has(`${name} v${version}`));
}
