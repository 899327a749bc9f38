// Start-up, memory and size, against the peer's.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { modelFolder } from "../../scripts/build/model.mjs";
import { distDir, exec, root } from "../../scripts/build/support.mjs";
import { median, megabytes, milliseconds, printTable } from "../measure.mjs";
import { peerModel } from "../peer/setup.mjs";

const ROUNDS = 3;
const PEER_MODULE = join(root, "bench/node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm");

/** @typedef {{firstMs: number, growth: number, wasmBytes: number}} FirstRun */

export async function run() {
  const rounds = Array.from({ length: ROUNDS }, () => ["veracade", "peer"].map(firstRun));
  const both = (/** @type {keyof FirstRun} */ key) => [0, 1].map((i) => median(rounds.map((round) => round[i][key])));
  const pack = readdirSync(join(distDir, "model")).map((name) => join(distDir, "model", name));
  const files = [
    [...pack, join(distDir, "nli/nli.wasm")],
    [peerModel, PEER_MODULE, join(await modelFolder(), "tokenizer.json")],
  ];
  const verifierBytes = gzipSync(readFileSync(join(distDir, "verifier.wasm")), { level: 9 }).length;
  printTable("Start-up, memory and size", [
    ["Measure", "Veracade", "onnxruntime-web"],
    ["From import to the first prediction", ...both("firstMs").map(milliseconds)],
    ["Peak growth of the process, 512 tokens", ...both("growth").map(megabytes)],
    ["Wasm memory of both modules, 512 tokens", megabytes(both("wasmBytes")[0]), ""],
    ["Model, tokenizer and runtime", ...files.map((paths) => megabytes(totalSize(paths)))],
    ["Verifier module, gzipped", `${Math.round(verifierBytes / 1000)} KB`, ""],
  ]);
}

/**
 * @param {string} runtime
 * @returns {FirstRun}
 */
function firstRun(runtime) {
  return JSON.parse(exec(process.execPath, ["bench/model/first-run.mjs", runtime], { capture: true }));
}

/** @param {string[]} paths */
function totalSize(paths) {
  return paths.reduce((total, path) => total + statSync(path).size, 0);
}
