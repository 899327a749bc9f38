// A low-rank adapter, as train/train.py writes it. docs/training.md has the format.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf, VeracadeError } from "../../error.js";
import { Tensors, type Weights } from "./safetensors.js";
import { unpackable } from "./sections.js";

const FORMAT = "veracade-adapter";
const VERSION = "1";
const PART = /\.(down|up|delta)$/;

/** Changes to one model's weights. */
export class Adapter {
  /** The hash of its file, which names it in a manifest. */
  readonly sha256: string;
  /** How many layers update the premise's tokens, if it was trained with fewer than all. */
  readonly premiseLayers: number | undefined;
  readonly #path: string;
  readonly #base: string;
  readonly #parts: string[];

  private constructor(path: string, sha256: string, tensors: Tensors) {
    const { format, version, base_sha256, premise_layers } = tensors.metadata;
    const name = basename(path);
    if (format !== FORMAT) throw unpackable(`${name} is not an adapter; make one with train/train.py`);
    if (version !== VERSION) throw unpackable(`${name} is an adapter of version ${version}; update veracade`);
    this.sha256 = sha256;
    this.premiseLayers = premise_layers === undefined ? undefined : Number(premise_layers);
    this.#path = path;
    this.#base = String(base_sha256);
    this.#parts = tensors.names();
  }

  /** Throws unless the file is an adapter that this release reads. */
  static async open(path: string): Promise<Adapter> {
    const sha256 = await hashOf(path);
    return withTensors(path, (tensors) => new Adapter(path, sha256, tensors));
  }

  /** Throws unless it was trained on these weights: merged into others, it would give nonsense and no error. */
  async checkBase(weightsFile: string): Promise<void> {
    if ((await hashOf(weightsFile)) === this.#base) return;
    throw unpackable(`the adapter is for another model or revision, whose model.safetensors has SHA-256 ${this.#base}`);
  }

  /** The weights of `base` with the changes added. */
  mergedInto(base: Weights): Weights {
    const stray = this.#parts.find((part) => !PART.test(part) || !base.has(part.replace(PART, "")));
    if (stray) throw unpackable(`the adapter's ${stray} changes no tensor of the model`);
    return {
      has: (name) => base.has(name),
      read: (name, shape) => {
        const values = base.read(name, shape);
        withTensors(this.#path, (changes) => addChanges(values, changes, name, shape));
        return values;
      },
    };
  }
}

function addChanges(values: Float32Array, changes: Tensors, name: string, shape: number[]): void {
  if (changes.has(`${name}.delta`)) addScaled(values, changes.read(`${name}.delta`, shape), 1);
  if (!changes.has(`${name}.down`) && !changes.has(`${name}.up`)) return;
  const [rows = 0, columns = 0] = shape;
  const rank = changes.rows(`${name}.down`);
  const [down, up] = [changes.read(`${name}.down`, [rank, columns]), changes.read(`${name}.up`, [rows, rank])];
  const row = (matrix: Float32Array, index: number) => matrix.subarray(index * columns, (index + 1) * columns);
  for (const [index, factor] of up.entries()) {
    addScaled(row(values, Math.floor(index / rank)), row(down, index % rank), factor);
  }
}

function addScaled(target: Float32Array, values: Float32Array, factor: number): void {
  for (let index = 0; index < target.length; index++) {
    target[index] = (target[index] as number) + factor * (values[index] as number);
  }
}

function withTensors<T>(path: string, use: (tensors: Tensors) => T): T {
  const tensors = new Tensors(path);
  try {
    return use(tensors);
  } finally {
    tensors.close();
  }
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash).catch((error) => {
    throw new VeracadeError("invalid_input", `cannot read ${path}: ${messageOf(error)}`);
  });
  return hash.digest("hex");
}
