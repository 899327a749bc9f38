// Ends the threads of a verifier that was dropped without `dispose()`.

interface Part {
  dispose(): void;
}

/** A thread's own heap and stack, besides its wasm memory. */
const THREAD_BYTES = 16 << 20;

let dropped: FinalizationRegistry<Part[]> | undefined;
const ballast = new WeakMap<object, ArrayBuffer>();

/** Disposes of the parts once their owner has been collected. They must not refer to it. */
export function disposeWhenCollected(owner: object, parts: Part[]): void {
  dropped ??= new FinalizationRegistry((held) => {
    for (const part of held) part.dispose();
  });
  dropped.register(owner, parts);
}

/**
 * The collector cannot see other threads' memory, so it would let dropped verifiers pile up. A buffer of that size,
 * which is never touched and so takes no pages, tells it what the owner weighs.
 */
export function declareWeight(owner: object, wasmBytes: number): void {
  if (wasmBytes === 0) ballast.delete(owner);
  else if (wasmBytes > (ballast.get(owner)?.byteLength ?? 0))
    ballast.set(owner, new ArrayBuffer(wasmBytes + THREAD_BYTES));
}
