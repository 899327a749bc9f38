// veracade/onnx against the peer, on the peer's own file.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadOnnx } from "../../pkg/dist/lib/entries/node-onnx.js";
import { modelFolder } from "../../scripts/build/model.mjs";
import { interleave, milliseconds, printTable } from "../measure.mjs";
import { loadPeer } from "../peer/session.mjs";
import { peerModel } from "../peer/setup.mjs";
import { bareEngine, LENGTHS, pairOf } from "./engine.mjs";

const PLAN = { rounds: 5, warmUp: 1 };

export async function run() {
  const folder = await modelFolder();
  const config = JSON.parse(readFileSync(join(folder, "config.json"), "utf8"));
  const own = await loadOnnx({ model: peerModel, tokenizer: join(folder, "tokenizer.json"), config });
  const [engine, peer] = [await bareEngine(), await loadPeer()];
  const rows = [["Tokens", "veracade/onnx", "onnxruntime-web", "Largest difference in entailment"]];
  for (const tokens of LENGTHS) {
    const pairs = Array.from({ length: PLAN.warmUp + PLAN.rounds }, (_, seed) => pairOf(engine, tokens, seed));
    /** @type {number[][]} */
    const [ours, theirs] = [[], []];
    const medians = await interleave(
      [
        (round) => ours.push(own.predict(pairs[round]).entailment),
        async (round) => theirs.push(softmax(await peer(pairs[round].ids))[config.label2id.entailment]),
      ],
      PLAN,
    );
    const difference = Math.max(...ours.map((entailment, index) => Math.abs(entailment - theirs[index])));
    rows.push([String(tokens), ...medians.map(milliseconds), difference.toFixed(4)]);
  }
  printTable("The same ONNX file on tract", rows);
}

/** @param {Float32Array} logits */
function softmax(logits) {
  const weights = Array.from(logits, Math.exp);
  return weights.map((weight) => weight / weights.reduce((sum, next) => sum + next));
}
