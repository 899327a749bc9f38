// Run as a process of its own, with "veracade" or "peer": loads that runtime, makes a short prediction and then a
// 512-token one, and prints what that cost.

const SHORT = { premise: "The bridge opened in 1932 after six years of work.", hypothesis: "The bridge is open." };
const SHORT_TOKENS = 20;
const MAX_TOKENS = 512;
const KIBIBYTE = 1024;

/** @type {Record<string, () => Promise<{short(): unknown, long(): unknown, wasmBytes?: () => number}>>} */
const RUNTIMES = {
  async veracade() {
    const verifier = await (await import("../../pkg/dist/lib/entries/node.js")).createVerifier();
    return {
      short: () => verifier.predict(SHORT),
      long: () => verifier.predict({ ...SHORT, premise: `${SHORT.premise} `.repeat(MAX_TOKENS) }),
      wasmBytes: () => verifier.memoryBytes,
    };
  },
  async peer() {
    const peer = await (await import("../peer/session.mjs")).loadPeer();
    const run = (/** @type {number} */ length) => () => peer(Array.from({ length }, (_, id) => id));
    return { short: run(SHORT_TOKENS), long: run(MAX_TOKENS) };
  },
};

const before = process.memoryUsage();
const start = performance.now();
const runtime = await RUNTIMES[process.argv[2]]();
await runtime.short();
const firstMs = performance.now() - start;
await runtime.long();
const growth = process.resourceUsage().maxRSS * KIBIBYTE - before.rss;
console.log(JSON.stringify({ firstMs, growth, wasmBytes: runtime.wasmBytes?.() }));
