#!/usr/bin/env node
// Fuzzes each target in turn, from fuzz/seeds.yaml and fuzz/tokens.dict. It needs nightly Rust and cargo-fuzz.
//
//   node scripts/fuzz.mjs [--seconds N] [TARGET...]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { BuildError, exec, main, root, write } from "./build/support.mjs";

/** The crates under test have no unsafe code, so a sanitiser would only slow them. */
const BUILD = ["--sanitizer", "none", "--debug-assertions", "--codegen-units", "16"];
const SEARCH = ["-dict=fuzz/tokens.dict", "-max_len=600", "-timeout=10", "-print_final_stats=1"];

await main(() => {
  const { values, positionals } = parseArgs({
    options: { seconds: { type: "string", default: "180" } },
    allowPositionals: true,
  });
  /** @type {Record<string, string[][]>} */
  const seeds = parse(readFileSync(join(root, "fuzz/seeds.yaml"), "utf8"));
  const targets = Object.keys(seeds);
  for (const target of positionals.length > 0 ? positionals : targets) {
    if (!targets.includes(target)) throw new BuildError(`there is no target "${target}" among ${targets.join(", ")}`);
    for (const [index, fields] of seeds[target].entries()) {
      write(join(root, "fuzz/corpus", target, `seed-${index}`), fields.join("\0"));
    }
    exec("cargo", ["+nightly", "fuzz", "run", ...BUILD, target, "--", ...SEARCH, `-max_total_time=${values.seconds}`]);
  }
});
