import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf, VeracadeError } from "../../error.js";

/** One file of a model on the Hugging Face hub. */
export interface HubFile {
  /** The model's id, as `owner/name`. */
  model: string;
  /** A commit, branch or tag. */
  revision: string;
  name: string;
  /** The file is refused unless it has this hash. */
  sha256?: string | undefined;
  /** If the model has no such file, it is taken to be empty. */
  optional?: boolean;
}

type Chunks = AsyncIterable<Uint8Array> | Uint8Array[];

const DEFAULT_ENDPOINT = "https://huggingface.co";

/** Downloads a file to `path`, which appears only once it is whole. Honours `HF_ENDPOINT` and `HF_TOKEN`. */
export async function download(file: HubFile, path: string, onBytes?: (total: number) => void): Promise<void> {
  const partial = `${path}.${process.pid}`;
  const hash = createHash("sha256");
  let total = 0;
  async function* watched(chunks: Chunks) {
    for await (const chunk of chunks) {
      hash.update(chunk);
      total += chunk.length;
      onBytes?.(total);
      yield chunk;
    }
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(watched(await request(file)), createWriteStream(partial));
    if (file.sha256 && hash.digest("hex") !== file.sha256) throw new Error("its SHA-256 is not the pinned one");
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    // fetch says only "fetch failed", and keeps the reason in its cause.
    const reason = messageOf((error as Error).cause ?? error);
    throw new VeracadeError("model_unavailable", `cannot download ${file.name} of ${file.model}: ${reason}`);
  }
}

async function request({ model, revision, name, optional }: HubFile): Promise<Chunks> {
  const endpoint = (process.env.HF_ENDPOINT || DEFAULT_ENDPOINT).replace(/\/$/, "");
  const token = process.env.HF_TOKEN?.trim();
  if (token && !/^[!-~]+$/.test(token)) throw new Error("HF_TOKEN must be printable ASCII with no spaces");
  const response = await fetch(`${endpoint}/${model}/resolve/${encodeURIComponent(revision)}/${name}`, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
  if (response.ok && response.body) return response.body;
  await response.body?.cancel();
  if (optional && response.status === 404) return [];
  throw new Error(`HTTP status ${response.status}; check the id and revision, and set HF_TOKEN for a private model`);
}
