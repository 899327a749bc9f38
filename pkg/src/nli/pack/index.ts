import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, VeracadeError } from "../../error.js";
import { MANIFEST_FILE, type Manifest, PACK_FORMAT, type PackFile, sha256 } from "../manifest.js";
import type { Adapter } from "./adapter.js";
import { cardLanguages } from "./card.js";
import { type Architecture, readArchitecture } from "./config.js";
import { convert } from "./convert.js";
import { Tensors } from "./safetensors.js";
import { unpackable } from "./sections.js";

/** The files of a Hugging Face model that packing needs, smallest first. */
export const SOURCE_FILES = ["config.json", "tokenizer.json", "model.safetensors"] as const;

/** Well under a static host's 25 MiB, and small because hashing a part copies it. */
const PART_BYTES = 8 * 1024 * 1024;

/**
 * Packs the model in the folder `source` into the folder `target`. Its `languages` are its card's unless given.
 * `adapter` is merged into its weights.
 */
export async function packModel(
  source: string,
  target: string,
  model: Manifest["model"],
  languages = cardLanguages(source),
  adapter?: Adapter,
): Promise<Manifest> {
  const missing = SOURCE_FILES.find((name) => !existsSync(join(source, name)));
  if (missing) throw unpackable(`${source} has no ${missing}`);
  const architecture = await checkArchitecture(source);
  const tokenizer = await readJson(source, "tokenizer.json");
  const weightsFile = join(source, "model.safetensors");
  await adapter?.checkBase(weightsFile);
  const tensors = new Tensors(weightsFile);
  try {
    const weights = adapter?.mergedInto(tensors) ?? tensors;
    const { version, data } = convert(architecture, tokenizer, weights, adapter?.premiseLayers);
    const kind = architecture.labels ? {} : { kind: "encoder" as const };
    return await writePack(data, target, {
      format: PACK_FORMAT,
      version,
      model: { ...model, ...(adapter && { adapter: adapter.sha256 }) },
      ...kind,
      ...(languages && { languages }),
    });
  } finally {
    tensors.close();
  }
}

/** Reads the config.json in `folder`, and throws unless it describes a model that can be packed. */
export async function checkArchitecture(folder: string): Promise<Architecture> {
  return readArchitecture(await readJson(folder, "config.json"));
}

/** Throws if packing into `folder` would overwrite a manifest that is not a pack's. */
export async function checkTarget(folder: string): Promise<void> {
  const existing = await readFile(join(folder, MANIFEST_FILE), "utf8").catch(() => undefined);
  if (existing !== undefined && !existing.includes(PACK_FORMAT)) {
    throw new VeracadeError("invalid_input", `${folder} has a ${MANIFEST_FILE} of its own; choose another folder`);
  }
}

async function readJson(folder: string, name: string): Promise<Record<string, unknown>> {
  const text = new TextDecoder().decode(await readFile(join(folder, name)));
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw unpackable(`${name} is not JSON`);
  }
}

async function writePack(
  data: Uint8Array<ArrayBuffer>,
  folder: string,
  head: Omit<Manifest, "files">,
): Promise<Manifest> {
  const files: PackFile[] = [];
  for (let start = 0; start < data.length; start += PART_BYTES) {
    const [name, part] = [`data-${files.length}.bin`, data.subarray(start, start + PART_BYTES)];
    await replaceFile(join(folder, name), part);
    files.push({ name, bytes: part.length, sha256: await sha256(part) });
  }
  const manifest: Manifest = { ...head, files };
  await replaceFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest;
}

/** A process that is reading the old file never sees half of the new one. */
async function replaceFile(path: string, contents: Uint8Array | string): Promise<void> {
  const partial = `${path}.${process.pid}`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, contents);
    await rename(partial, path);
  } catch (error) {
    throw new VeracadeError("invalid_input", `cannot write the pack: ${messageOf(error)}`);
  }
}
