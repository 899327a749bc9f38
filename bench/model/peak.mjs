// The fastest that this engine multiplies 16-bit integers: the kernel's two instructions, with no loads.
import { time } from "../measure.mjs";

/** Independent sums, enough to hide the instructions' latency and few enough to stay in registers. */
const CHAINS = 12;
const PRODUCTS_PER_DOT = 8;
const ITERATIONS = 1_000_000;
const ROUNDS = 40;

const [I32, V128, FUNCTION, VOID] = [0x7f, 0x7b, 0x60, 0x40];
const [LOOP, END, BRANCH_IF, GET, SET, TEE, CONSTANT, SUBTRACT] = [0x03, 0x0b, 0x0d, 0x20, 0x21, 0x22, 0x41, 0x6b];
const SPLAT = [0xfd, 0x11];
const FIRST_LANE = [0xfd, 0x1b, 0];
const ADD = [0xfd, 0xae, 1];
const DOT = [0xfd, 0xba, 1];
const SECTION = { types: 1, functions: 3, exports: 7, code: 10 };

/** Prefixes a length of up to 14 bits. */
const sized = (/** @type {number[]} */ bytes) => [(bytes.length & 0x7f) | 0x80, bytes.length >> 7, ...bytes];

/** A module that exports `f(count)`, which repeats `sum = dot(sum, weight) + weight` for each chain. */
function assemble() {
  const [count, weight] = [0, 1];
  const sums = Array.from({ length: CHAINS }, (_, index) => 2 + index);
  const body = [
    [1, 1 + CHAINS, V128],
    [weight, ...sums].map((local) => [GET, count, CONSTANT, local, SUBTRACT, SPLAT, SET, local]),
    [LOOP, VOID],
    sums.map((sum) => [GET, sum, GET, weight, DOT, GET, weight, ADD, SET, sum]),
    [GET, count, CONSTANT, 1, SUBTRACT, TEE, count, BRANCH_IF, 0, END],
    [GET, weight, ...sums.map((sum) => [GET, sum, ADD]), FIRST_LANE, END],
  ];
  const module = [
    [...Buffer.from("\0asm\x01\0\0\0")],
    [SECTION.types, sized([1, FUNCTION, 1, I32, 1, I32])],
    [SECTION.functions, sized([1, 0])],
    [SECTION.exports, sized([1, ...sized([...Buffer.from("f")]), 0, 0])],
    [SECTION.code, sized([1, ...sized(body.flat(3))])],
  ];
  return Uint8Array.from(module.flat(2));
}

/** Multiply-adds a millisecond, at best. */
export async function peakRate() {
  const { instance } = await WebAssembly.instantiate(assemble());
  const repeat = /** @type {(count: number) => number} */ (instance.exports.f);
  let fastest = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) fastest = Math.min(fastest, await time(() => repeat(ITERATIONS)));
  return (ITERATIONS * CHAINS * PRODUCTS_PER_DOT) / fastest;
}
