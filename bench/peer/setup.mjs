// Makes what the peer, onnxruntime-web, needs: its npm package and an int8 ONNX export of the pinned model.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { modelFolder } from "../../scripts/build/model.mjs";
import { BuildError, cacheDir, ensurePackages, exec, root } from "../../scripts/build/support.mjs";

const peerDir = join(cacheDir, "peer");
const environment = join(peerDir, "python");
/** PyPI's PyTorch brings gigabytes of CUDA with it, so that one comes from conda-forge. */
const CONDA_PACKAGES = ["python=3.12", "pip", "pytorch-cpu"];
const PIP_PACKAGES = ["transformers", "onnx", "onnxscript", "onnxruntime"];

/** The pinned model as onnxruntime-web runs it. */
export const peerModel = join(peerDir, "q8.onnx");

/** Installs and exports whatever is missing. The first run takes a few minutes. */
export async function ensurePeer() {
  ensurePackages(join(root, "bench"));
  if (existsSync(peerModel)) return;
  if (spawnSync("micromamba", ["--version"]).error) {
    throw new BuildError(`exporting the peer's model needs micromamba on PATH, or put an int8 export at ${peerModel}`);
  }
  const python = join(environment, "bin/python");
  if (!existsSync(python)) {
    exec("micromamba", ["create", "--yes", "--quiet", "-p", environment, "-c", "conda-forge", ...CONDA_PACKAGES]);
  }
  exec(python, ["-m", "pip", "install", "--quiet", "--no-compile", ...PIP_PACKAGES]);
  exec(python, ["bench/peer/export.py", await modelFolder(), peerModel]);
}
