import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { unpackable } from "./sections.js";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

const HEADER_LENGTH_BYTES = 8;
const VALUE_BYTES: Record<string, number> = { F32: 4, F16: 2, BF16: 2 };

/** A model's weights by name. */
export type Weights = Pick<Tensors, "has" | "read">;

/** The tensors of a safetensors file, read one at a time. */
export class Tensors {
  /** The file's own notes. */
  readonly metadata: Record<string, unknown>;
  readonly #name: string;
  readonly #file: number;
  readonly #size: number;
  readonly #dataStart: number;
  readonly #entries: Record<string, Entry | undefined>;

  /** Opens the file; `close` it afterwards. */
  constructor(path: string) {
    this.#name = basename(path);
    this.#file = openSync(path, "r");
    try {
      this.#size = fstatSync(this.#file).size;
      const headerLength = Number(new DataView(this.#bytes(0, HEADER_LENGTH_BYTES)).getBigUint64(0, true));
      this.#dataStart = HEADER_LENGTH_BYTES + headerLength;
      const header = new TextDecoder().decode(this.#bytes(HEADER_LENGTH_BYTES, headerLength));
      const { __metadata__, ...entries } = JSON.parse(header);
      this.metadata = { ...__metadata__ };
      this.#entries = entries;
    } catch {
      this.close();
      throw unpackable(`${this.#name} is not a safetensors file (is it a Git LFS pointer?)`);
    }
  }

  /** Whether there is a tensor of this name. */
  has(name: string): boolean {
    return this.#entries[name] !== undefined;
  }

  /** The name of every tensor. */
  names(): string[] {
    return Object.keys(this.#entries);
  }

  /** The number of rows of a tensor, or 0 if there is none. */
  rows(name: string): number {
    return this.#entries[name]?.shape?.[0] ?? 0;
  }

  /** The values of a tensor that must have this shape. */
  read(name: string, shape: number[]): Float32Array {
    const entry = this.#entries[name];
    if (!entry) throw unpackable(`${this.#name} has no tensor ${name}`);
    if (String(entry.shape) !== String(shape)) {
      throw unpackable(`${name} has shape [${entry.shape}], but config.json implies [${shape}]`);
    }
    const valueBytes = VALUE_BYTES[entry.dtype];
    if (!valueBytes) throw unpackable(`${name} has type ${entry.dtype}, not F32, F16 or BF16`);
    const length = shape.reduce((product, size) => product * size, valueBytes);
    const values = toFloats(this.#bytes(this.#dataStart + entry.data_offsets[0], length), entry.dtype);
    if (!allFinite(values)) throw unpackable(`${name} has a value that is not a number`);
    return values;
  }

  /** Closes the file. */
  close(): void {
    closeSync(this.#file);
  }

  #bytes(start: number, length: number): ArrayBuffer {
    if (!(start + length <= this.#size)) throw unpackable(`${this.#name} is truncated`);
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length; ) done += readSync(this.#file, bytes, done, length - done, start + done);
    return bytes.buffer;
  }
}

function allFinite(values: Float32Array): boolean {
  for (let index = 0; index < values.length; index++) if (!Number.isFinite(values[index])) return false;
  return true;
}

function toFloats(bytes: ArrayBuffer, dtype: string): Float32Array {
  if (dtype === "F32") return new Float32Array(bytes);
  const table = Float32Array.from({ length: 2 ** 16 }, (_, bits) => decodeHalf(bits, dtype === "F16" ? 10 : 7));
  const halves = new Uint16Array(bytes);
  const values = new Float32Array(halves.length);
  for (let index = 0; index < halves.length; index++) values[index] = table[halves[index] as number] as number;
  return values;
}

/** The value of a 16-bit float that has `fractionBits` bits of fraction. */
function decodeHalf(bits: number, fractionBits: number): number {
  const maxExponent = 0x7fff >> fractionBits;
  const exponent = (bits >> fractionBits) & maxExponent;
  if (exponent === maxExponent) return Number.NaN;
  const significand = (bits % 2 ** fractionBits) / 2 ** fractionBits + Math.min(exponent, 1);
  return (bits >> 15 ? -1 : 1) * significand * 2 ** (Math.max(exponent, 1) - (maxExponent >> 1));
}
