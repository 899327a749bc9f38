// `veracade/onnx` in Node.
import { readFile } from "node:fs/promises";
import { fetchBytes, type OnnxModel, type OnnxOptions, type OnnxRuntime, openOnnx } from "../nli/onnx/index.js";
import { compileFile } from "../runtime/node.js";

export type { OnnxConfig, OnnxFile, OnnxModel, OnnxOptions } from "../nli/onnx/index.js";

const urls = () => ({ module: new URL("../../onnx/onnx.wasm", import.meta.url) });

const runtime: OnnxRuntime = {
  module: () => compileFile(() => urls().module),
  read: (location) => (/^https?:/i.test(String(location)) ? fetchBytes(location) : readFile(location)),
};

/** Loads your own ONNX classifier, for a verifier's `nli: {predict}`. */
export function loadOnnx(options: OnnxOptions): Promise<OnnxModel> {
  return openOnnx(runtime, options);
}
