// Compiles the module behind veracade/onnx to pkg/dist/onnx.
import { join } from "node:path";
import { copyAtomically, distDir } from "./support.mjs";
import { compileModule } from "./wasm.mjs";

export async function run() {
  copyAtomically(compileModule("onnx", { dev: false }), join(distDir, "onnx/onnx.wasm"));
}
