// `veracade/onnx` in a browser or a Web Worker.
import { fetchBytes, type OnnxModel, type OnnxOptions, type OnnxRuntime, openOnnx } from "../nli/onnx/index.js";

const runtime: OnnxRuntime = {
  module: async () => WebAssembly.compile(await fetchBytes(new URL("../../onnx/onnx.wasm", import.meta.url))),
  read: fetchBytes,
};

/** Loads your own ONNX classifier, for a verifier's `nli: {predict}`. */
export function loadOnnx(options: OnnxOptions): Promise<OnnxModel> {
  return openOnnx(runtime, options);
}
