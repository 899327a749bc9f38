// Where a prediction's time goes, and how near the matrix products come to the engine's peak.
import { readFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { join } from "node:path";
import { modelFolder } from "../../scripts/build/model.mjs";
import { buildModule } from "../../scripts/build/nli.mjs";
import { cacheDir } from "../../scripts/build/support.mjs";
import { interleave, printTable } from "../measure.mjs";
import { bareEngine, LENGTHS, pairOf } from "./engine.mjs";
import { peakRate } from "./peak.mjs";

const PLAN = { rounds: 15, warmUp: 3 };

/** Each step, and the names of the functions that do it. The first match counts. */
const STEPS = Object.entries({
  "Matrix products": /product.*multiply/,
  "Widening weights to 16 bits": /linear.*widen/,
  "Quantising activations": /quantise/,
  "Position scores and softmax": /attention|exponentiate/,
  "GELU and layer norm": /elementwise/,
  "Tokenizer, embeddings, tract and memory": /./,
});

export async function run() {
  const named = join(cacheDir, "nli-with-names.wasm");
  buildModule(named, { names: true });
  const engine = await bareEngine(named);
  const config = JSON.parse(readFileSync(join(await modelFolder(), "config.json"), "utf8"));
  const peak = await peakRate();
  const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(0)}%`;
  const rows = [...STEPS.map(([step]) => [step]), ["Products, against the peak"], ["Prediction, against the peak"]];
  for (const tokens of LENGTHS) {
    const { premise, hypothesis } = pairOf(engine, tokens, 0);
    const measure = () => interleave([() => engine.predict(premise, hypothesis)], PLAN);
    const [milliseconds] = await measure();
    const shares = await sharesOf(measure);
    const ofPeak = multiplyAdds(config, tokens) / milliseconds / peak;
    for (const [row, share] of [...shares, ofPeak / shares[0], ofPeak].entries()) rows[row].push(percent(share));
  }
  const title = `Where the time goes; the peak is ${(peak / 1e6).toFixed(1)} billion multiply-adds a second`;
  printTable(title, [["Step", ...LENGTHS.map((tokens) => `${tokens} tokens`)], ...rows]);
}

/**
 * Each step's share of the profiler's samples during `work`.
 * @param {() => Promise<unknown>} work
 */
async function sharesOf(work) {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  await work();
  const { profile } = await session.post("Profiler.stop");
  session.disconnect();
  const samples = STEPS.map(() => 0);
  for (const { callFrame, hitCount = 0 } of profile.nodes) {
    if (callFrame.url) samples[STEPS.findIndex(([, name]) => name.test(callFrame.functionName || "?"))] += hitCount;
  }
  return samples.map((count) => count / samples.reduce((sum, next) => sum + next));
}

/**
 * What the encoder needs: whole layers, then only keys and values in the last. Padding is not counted.
 * @param {{hidden_size: number, intermediate_size: number, num_hidden_layers: number}} config
 * @param {number} tokens
 */
function multiplyAdds({ hidden_size: width, intermediate_size: innerWidth, num_hidden_layers: layers }, tokens) {
  const linear = 4 * width * width + 2 * width * innerWidth;
  const attention = 4 * tokens * width;
  return tokens * ((layers - 1) * (linear + attention) + 2 * width * width);
}
