import { VeracadeError } from "../error.js";

/** The exports that every model module has; nli/abi/src/lib.rs is the other side. */
interface Abi {
  memory: WebAssembly.Memory;
  input_buffer(length: number): number;
  reply_address(): number;
  reply_length(): number;
}

const STATUS_OK = 0;
const STATUS_BAD_INPUT = 1;

/** One instance of a model module, whose `Call`s take an input buffer and reply in JSON. */
export class ModelInstance<Call extends string> {
  #exports: (Abi & Record<Call, (argument: number) => number>) | undefined;

  private constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Abi & Record<Call, (argument: number) => number>;
  }

  /** Instantiates `module` with a memory of its own. */
  static async create<Call extends string>(module: WebAssembly.Module): Promise<ModelInstance<Call>> {
    return new ModelInstance(await WebAssembly.instantiate(module, {}));
  }

  /** Room in the module's memory for the next call's input, valid until that call. */
  input(length: number): Uint8Array<ArrayBuffer> {
    const exports = this.#live();
    const address = exports.input_buffer(length) >>> 0;
    if (address === 0) throw new VeracadeError("model_unavailable", `there is not enough memory for ${length} bytes`);
    return new Uint8Array(exports.memory.buffer, address, length);
  }

  /** Calls an export on the input. `blameModel` words an error that is not the input's fault. */
  call<Reply>(name: Call, argument: number, blameModel: (cause: string) => VeracadeError): Reply {
    const exports = this.#live();
    let status: number;
    try {
      status = exports[name](argument);
    } catch (trap) {
      // A trap leaves the module's state unknown, so it must not answer again.
      this.dispose();
      throw blameModel(`its module stopped (${trap})`);
    }
    const bytes = new Uint8Array(exports.memory.buffer, exports.reply_address() >>> 0, exports.reply_length());
    const reply = new TextDecoder().decode(bytes);
    if (status === STATUS_OK) return JSON.parse(reply);
    throw status === STATUS_BAD_INPUT ? new VeracadeError("limit_exceeded", reply) : blameModel(reply);
  }

  /** A copy of the numbers that a call left at `address`. */
  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.#live().memory.buffer, address, count).slice();
  }

  /** The size of the module's memory, which never shrinks. */
  memoryBytes(): number {
    return this.#exports?.memory.buffer.byteLength ?? 0;
  }

  /** Lets the module's memory be collected. */
  dispose(): void {
    this.#exports = undefined;
  }

  #live() {
    if (!this.#exports) throw new VeracadeError("model_unavailable", "the NLI model has been unloaded");
    return this.#exports;
  }
}

/** Words a failure of a model that had loaded. */
export function modelFailed(cause: string): VeracadeError {
  return new VeracadeError("model_unavailable", `the NLI model failed: ${cause}`);
}
