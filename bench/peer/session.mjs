// The peers, on one thread: onnxruntime-web's wasm backend, and onnxruntime-node's native code.
import { readFile } from "node:fs/promises";
import { peerModel } from "./setup.mjs";

/**
 * Loads a peer. It is given token ids, so its times leave out tokenizing.
 * @param {"onnxruntime-web" | "onnxruntime-node"} runtime
 * @returns {Promise<(ids: number[]) => Promise<Float32Array>>} a function from token ids to logits
 */
export async function loadPeer(runtime = "onnxruntime-web") {
  const { env, InferenceSession, Tensor } = await import(runtime);
  const isNative = runtime === "onnxruntime-node";
  if (!isNative) env.wasm.numThreads = 1;
  const options = isNative ? { intraOpNumThreads: 1 } : { executionProviders: ["wasm"] };
  const session = await InferenceSession.create(await readFile(peerModel), options);
  /** @param {number[]} values */
  const tensor = (values) => new Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);
  return async (ids) => {
    const { logits } = await session.run({ input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)) });
    return logits.data;
  };
}
