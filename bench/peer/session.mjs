// The peer: onnxruntime-web's wasm backend on one thread.
import { readFile } from "node:fs/promises";
import { peerModel } from "./setup.mjs";

/**
 * Loads the peer. It is given token ids, so its times leave out tokenizing.
 * @returns {Promise<(ids: number[]) => Promise<Float32Array>>} a function from token ids to logits
 */
export async function loadPeer() {
  // The name is not a literal, so that checking types does not need the package installed.
  const runtime = "onnxruntime-web";
  const { env, InferenceSession, Tensor } = await import(runtime);
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(await readFile(peerModel), { executionProviders: ["wasm"] });
  /** @param {number[]} values */
  const tensor = (values) => new Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);
  return async (ids) => {
    const { logits } = await session.run({ input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)) });
    return logits.data;
  };
}
