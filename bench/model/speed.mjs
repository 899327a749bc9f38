// Tier 2 against the peers on the same pairs, a whole chat answer, and Tier 1 against the wasm peer's shortest time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createVerifier } from "../../pkg/dist/lib/entries/node.js";
import { root } from "../../scripts/build/support.mjs";
import entityCases from "../jobs/entities.mjs";
import { interleave, median, milliseconds, printTable, time, times } from "../measure.mjs";
import { loadPeer } from "../peer/session.mjs";
import { bareEngine, LENGTHS, pairOf } from "./engine.mjs";

const PLAN = { rounds: 15, warmUp: 10 };
const CHAT_ANSWERS = join(root, "train/calibration/chat-01.jsonl");

export async function run() {
  const [engine, verifier] = [await bareEngine(), await createVerifier({ require_citations: false })];
  const peers = [await loadPeer(), await loadPeer("onnxruntime-node")];
  const rows = [["Work", "Veracade", "onnxruntime-web", "Speed-up", "onnxruntime-node", "Speed-up"]];
  /**
   * @param {string} name
   * @param {number} tokens
   * @param {(pair: {premise: string, hypothesis: string}) => unknown} ours
   */
  async function compare(name, tokens, ours) {
    const pairs = Array.from({ length: PLAN.warmUp + PLAN.rounds }, (_, seed) => pairOf(engine, tokens, seed));
    const [own, ...theirs] = await interleave(
      [(round) => ours(pairs[round]), ...peers.map((peer) => (/** @type {number} */ round) => peer(pairs[round].ids))],
      PLAN,
    );
    rows.push([name, milliseconds(own), ...theirs.flatMap((other) => [milliseconds(other), times(other / own)])]);
  }

  for (const tokens of LENGTHS) {
    await compare(`${tokens} tokens`, tokens, ({ premise, hypothesis }) => verifier.predict({ premise, hypothesis }));
  }
  const tierOne = await createVerifier({ nli: false });
  /** @type {any} */
  const { source, entities } = entityCases[0].request(1);
  const names = entities.map((/** @type {{name: string}} */ { name }) => ({ name }));
  const verify = (/** @type {any} */ entities) => () => tierOne.verifyEntities({ source, entities });
  await compare("Tier 1, 50 names in 100 KB; peers at 64 tokens", LENGTHS[0], verify(names));
  await compare("The same with two properties each", LENGTHS[0], verify(entities));
  printTable("Speed, on one thread", rows);

  const spent = [];
  for (const line of readFileSync(CHAT_ANSWERS, "utf8").trim().split("\n")) {
    const { question, passages, messages, good } = JSON.parse(line);
    spent.push(await time(() => verifier.verifyAnswer({ question, passages, messages, answer: good })));
  }
  printTable("A whole chat answer", [
    ["Answers", "Median", "Slowest"],
    [String(spent.length), milliseconds(median(spent)), milliseconds(Math.max(...spent))],
  ]);
}
