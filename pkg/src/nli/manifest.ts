import { VeracadeError } from "../error.js";
import { readLanguages } from "./languages.js";

/** The file of a pack that lists the others. */
export const MANIFEST_FILE = "manifest.json";
/** What a manifest's `format` says. */
export const PACK_FORMAT = "veracade-model-pack";
/** The newest pack format that this release reads. */
const PACK_VERSION = 3;

/** More than a WebAssembly module can hold in one allocation. */
const MAX_PACK_BYTES = 2 ** 31 - 1;
/** A name in the pack's own folder: never a path or a URL. */
const PLAIN_FILE_NAME = /^\w[\w.-]*$/;
const SHA256_HEX = /^[0-9a-f]{64}$/;

/** One part of a pack's data. */
export interface PackFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** A classifier scores pairs for Tier 2. An encoder gives the vectors that compare a translation with its source. */
export type PackKind = "classifier" | "encoder";

/** The contents of a pack's manifest.json. */
export interface Manifest {
  format: typeof PACK_FORMAT;
  version: number;
  /** The model that was packed, and the SHA-256 of any adapter that was merged into it. */
  model: { name: string; revision?: string; adapter?: string };
  /** The default is `classifier`. */
  kind?: PackKind;
  /** The languages that it reads, or `*` for all. The default is English. */
  languages?: string[];
  /** The parts of the data, in order. */
  files: PackFile[];
}

/** The error for a pack that cannot be used. */
export function invalidPack(cause: string): VeracadeError {
  return new VeracadeError("model_unavailable", `the model pack cannot be used: ${cause}`);
}

/** Parses and checks the text of a manifest. */
export function parseManifest(text: string): Manifest {
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw invalidPack(`${MANIFEST_FILE} is not JSON`);
  }
  const { format, version, files } = manifest ?? {};
  if (format !== PACK_FORMAT || !isCount(version)) {
    throw invalidPack(`${MANIFEST_FILE} is not the manifest of a model pack; make one with "veracade model pack"`);
  }
  if (version > PACK_VERSION) {
    throw invalidPack(`${MANIFEST_FILE} has format ${version}, newer than ${PACK_VERSION}; update veracade`);
  }
  if (!Array.isArray(files) || files.length === 0 || !files.every(isPackFile) || totalBytes(files) > MAX_PACK_BYTES) {
    throw invalidPack(`${MANIFEST_FILE} has no valid list of files`);
  }
  const languages = readLanguages(manifest?.languages);
  if (!languages && manifest?.languages !== undefined) {
    throw invalidPack(`the languages in ${MANIFEST_FILE} must be a list of tags, such as ["en", "de"]`);
  }
  return { ...manifest, ...(languages && { languages }) } as Manifest;
}

/** The size of a pack's data. */
export function totalBytes(files: PackFile[]): number {
  return files.reduce((total, file) => total + file.bytes, 0);
}

/** The SHA-256 of `bytes`, in hexadecimal. */
export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  if (!globalThis.crypto?.subtle) {
    throw new VeracadeError("model_unavailable", "checking the model needs Web Crypto: use HTTPS or localhost");
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) > 0;
}

function isPackFile(file: Partial<PackFile> | null): boolean {
  const matches = (pattern: RegExp, text: unknown) => typeof text === "string" && pattern.test(text);
  return matches(PLAIN_FILE_NAME, file?.name) && isCount(file?.bytes) && matches(SHA256_HEX, file?.sha256);
}
