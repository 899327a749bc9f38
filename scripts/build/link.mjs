// Links a relocatable wasm module without its static constructors.
//
// tract registers its optimiser and all its own ops from constructors, which the linker must keep though nothing
// reads the registry. That is 4 MB, four fifths of the NLI module, and no linker flag leaves it out.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { copyAtomically, exec } from "./support.mjs";

// The layout is in WebAssembly's tool conventions, under "Linking".
const HEADER_BYTES = 8;
const CUSTOM_SECTION = 0;
const LINKING_PREFIX = Buffer.from("\x07linking\x02");
const CONSTRUCTORS_SUBSECTION = 6;

const LINKER_FLAGS = "-flavor wasm --no-entry --stack-first -z stack-size=1048576 -O2 --compress-relocations";

/**
 * @param {string} relocatable the path of a module that was linked with `--relocatable`
 * @param {string[]} flags more flags for the linker
 * @param {string} target
 */
export function linkWithoutConstructors(relocatable, flags, target) {
  const module = readFileSync(relocatable);
  const sections = mapRecords(module.subarray(HEADER_BYTES), (kind, body) => {
    if (kind !== CUSTOM_SECTION || !body.subarray(0, LINKING_PREFIX.length).equals(LINKING_PREFIX)) return body;
    const emptyList = Buffer.of(0);
    const subsections = mapRecords(body.subarray(LINKING_PREFIX.length), (kind, body) =>
      kind === CONSTRUCTORS_SUBSECTION ? emptyList : body,
    );
    return Buffer.concat([LINKING_PREFIX, subsections]);
  });
  const folder = mkdtempSync(join(tmpdir(), "veracade-link-"));
  const [input, output] = [join(folder, "input.o"), join(folder, "output.wasm")];
  try {
    writeFileSync(input, Buffer.concat([module.subarray(0, HEADER_BYTES), sections]));
    link([...LINKER_FLAGS.split(" "), ...flags, input, "-o", output]);
    copyAtomically(output, target);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Rewrites a run of sections or subsections, each a kind, a length and a body.
 * @param {Buffer} bytes
 * @param {(kind: number, body: Buffer) => Buffer} change
 */
function mapRecords(bytes, change) {
  const records = [];
  for (let at = 0; at < bytes.length; ) {
    const kind = bytes[at++];
    let [length, weight] = [0, 1];
    do {
      length += (bytes[at] & 0x7f) * weight;
      weight *= 0x80;
    } while (bytes[at++] & 0x80);
    const body = change(kind, bytes.subarray(at, at + length));
    records.push(Buffer.of(kind, ...leb128(body.length)), body);
    at += length;
  }
  return Buffer.concat(records);
}

/**
 * @param {number} value
 * @returns {number[]}
 */
function leb128(value) {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}

/**
 * Runs the linker that comes with Rust or, where a distribution leaves it out, LLVM's own.
 * @param {string[]} args
 */
function link(args) {
  const print = (/** @type {string} */ what) => exec("rustc", ["--print", what], { capture: true }).trim();
  const PATH = [join(print("target-libdir"), "../bin"), process.env.PATH].join(delimiter);
  // As rustc does, since rust-lld may load LLVM from there.
  const libraries = join(print("sysroot"), "lib");
  const env = { PATH, LD_LIBRARY_PATH: libraries, DYLD_LIBRARY_PATH: libraries };
  const hasRustLld = !spawnSync("rust-lld", ["--version"], { env: { ...process.env, ...env } }).error;
  exec(hasRustLld ? "rust-lld" : "lld", args, { env });
}
