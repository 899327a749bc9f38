// Tier 2 against the peer on the same pairs, and Tier 1 against the peer's shortest time.
import { createVerifier } from "../../pkg/dist/lib/entries/node.js";
import entityCases from "../jobs/entities.mjs";
import { interleave, milliseconds, printTable, times } from "../measure.mjs";
import { loadPeer } from "../peer/session.mjs";
import { bareEngine, LENGTHS, pairOf } from "./engine.mjs";

const PLAN = { rounds: 15, warmUp: 10 };

export async function run() {
  const [engine, peer, verifier] = [await bareEngine(), await loadPeer(), await createVerifier()];
  const rows = [["Work", "Veracade", "onnxruntime-web", "Speed-up"]];
  /**
   * @param {string} name
   * @param {number} tokens
   * @param {(pair: {premise: string, hypothesis: string}) => unknown} ours
   */
  async function compare(name, tokens, ours) {
    const pairs = Array.from({ length: PLAN.warmUp + PLAN.rounds }, (_, seed) => pairOf(engine, tokens, seed));
    const [own, theirs] = await interleave([(round) => ours(pairs[round]), (round) => peer(pairs[round].ids)], PLAN);
    rows.push([name, milliseconds(own), milliseconds(theirs), times(theirs / own)]);
  }

  for (const tokens of LENGTHS) {
    await compare(`${tokens} tokens`, tokens, ({ premise, hypothesis }) => verifier.predict({ premise, hypothesis }));
  }
  const tierOne = await createVerifier({ nli: false });
  /** @type {any} */
  const { source, entities } = entityCases[0].request(1);
  const names = entities.map((/** @type {{name: string}} */ { name }) => ({ name }));
  const verify = (/** @type {any} */ entities) => () => tierOne.verifyEntities({ source, entities });
  await compare("Tier 1, 50 names in 100 KB; peer at 64 tokens", LENGTHS[0], verify(names));
  await compare("The same with two properties each", LENGTHS[0], verify(entities));
  printTable("Speed, on one thread", rows);
}
