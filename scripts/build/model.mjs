// Downloads the pinned model, merges our adapter into it and packs it into pkg/dist/model.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { run as compileJs } from "./js.mjs";
import { BuildError, cacheDir, copyAtomically, distDir, root } from "./support.mjs";

/** The base of the model that the package ships. */
export const MODEL = {
  name: "cross-encoder/nli-deberta-v3-xsmall",
  revision: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
};
const SHA256 = {
  "config.json": "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342",
  "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
  "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
};
const ADAPTER = join(root, "train/adapter.safetensors");
const PACKER_SOURCES = join(root, "pkg/src/nli/pack");

export async function run() {
  // The packer is the package's own. The `js` step still follows, as it lists the pack's files for bundlers.
  await compileJs({ dev: true });
  const cached = await cachedPack(ADAPTER);
  const target = join(distDir, "model");
  rmSync(target, { recursive: true, force: true });
  for (const name of readdirSync(cached)) copyAtomically(join(cached, name), join(target, name));
}

/**
 * The folder of a pack of the model, made if it is not in the cache.
 * @param {string} [adapterFile]
 */
export async function cachedPack(adapterFile) {
  const { Adapter } = await import("../../pkg/dist/lib/nli/pack/adapter.js");
  const { packModel } = await import("../../pkg/dist/lib/nli/pack/index.js");
  const adapter = adapterFile === undefined ? undefined : await Adapter.open(adapterFile);
  const folder = join(cacheDir, "packs", packFingerprint([MODEL, SHA256, adapter?.sha256]));
  // The manifest is written last.
  if (!existsSync(join(folder, "manifest.json")))
    await packModel(await modelFolder(), folder, MODEL, undefined, adapter);
  return folder;
}

/** The folder of the model's original files. Any that is missing or damaged is downloaded. */
export async function modelFolder() {
  const { download } = await import("../../pkg/dist/lib/nli/pack/hub.js");
  const folder = join(cacheDir, "models", MODEL.revision);
  for (const [name, sha256] of Object.entries(SHA256)) {
    const path = join(folder, name);
    if (existsSync(path) && createHash("sha256").update(readFileSync(path)).digest("hex") === sha256) continue;
    console.error(`downloading ${name} of ${MODEL.name}`);
    await download({ model: MODEL.name, revision: MODEL.revision, name, sha256 }, path).catch((error) => {
      throw new BuildError(`${error.message}. Without a network, put the file in ${folder}`);
    });
  }
  return folder;
}

/**
 * A hash of everything that decides a pack's contents.
 * @param {unknown} model what names the model's files
 */
export function packFingerprint(model) {
  const hash = createHash("sha256").update(JSON.stringify(model));
  const sources = [...readdirSync(PACKER_SOURCES).sort(), "../labels.ts", "../languages.ts", "../manifest.ts"];
  for (const name of sources) hash.update(readFileSync(join(PACKER_SOURCES, name)));
  return hash.digest("hex");
}
