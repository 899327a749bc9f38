// Keeps a model's files in the Cache API, by their hashes. Without storage, every visit downloads them.
import { type ModelFiles, readManifest, readPart } from "../nli/files.js";
import { MANIFEST_FILE, type Manifest, type PackFile } from "../nli/manifest.js";

/** Keys must be URLs. Nothing is ever fetched from this one. */
const KEY_ORIGIN = "https://veracade.invalid/";

/** The stored files of one model. */
export class ModelCache {
  readonly #cache: Cache | undefined;

  private constructor(cache: Cache | undefined) {
    this.#cache = cache;
  }

  /** The cache for the model called `name`. With no name or no storage, it keeps nothing. */
  static async open(name: string | undefined): Promise<ModelCache> {
    try {
      return new ModelCache(name === undefined ? undefined : await caches.open(`veracade:${name}`));
    } catch {
      return new ModelCache(undefined);
    }
  }

  /** The source's manifest, so that a new model is noticed; or the stored one when the source cannot be read. */
  async manifest(files: ModelFiles, signal: AbortSignal): Promise<Manifest> {
    try {
      const manifest = await readManifest(files, signal);
      await this.#put(MANIFEST_FILE, JSON.stringify(manifest));
      return manifest;
    } catch (error) {
      const stored = await this.#get(MANIFEST_FILE);
      if (!stored) throw error;
      return readManifest(() => stored, signal);
    }
  }

  /** A file whose hash has been checked: the stored copy if it is sound, else the source's, which is then stored. */
  async read(part: PackFile, files: ModelFiles, signal: AbortSignal, onBytes: (length: number) => void) {
    const bytes = new Uint8Array(part.bytes);
    const stored = await this.#get(part.sha256);
    try {
      if (stored) return await readPart(bytes, () => stored, part, signal, onBytes).then(() => bytes);
    } catch {
      // A damaged copy is replaced below.
    }
    await readPart(bytes, files, part, signal, onBytes);
    await this.#put(part.sha256, bytes);
    return bytes;
  }

  /** Deletes the files of earlier versions. */
  async keepOnly(parts: PackFile[]): Promise<void> {
    const wanted = new Set([MANIFEST_FILE, ...parts.map(({ sha256 }) => sha256)].map((key) => KEY_ORIGIN + key));
    try {
      for (const key of (await this.#cache?.keys()) ?? []) if (!wanted.has(key.url)) await this.#cache?.delete(key);
    } catch {
      // They are deleted on a later visit.
    }
  }

  async #get(key: string): Promise<Response | undefined> {
    return this.#cache?.match(KEY_ORIGIN + key).catch(() => undefined);
  }

  /** A full disk costs only a download next time. */
  async #put(key: string, body: BodyInit): Promise<void> {
    await this.#cache?.put(KEY_ORIGIN + key, new Response(body)).catch(() => {});
  }
}
