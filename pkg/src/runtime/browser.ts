// Loads the verifier module in a browser. Bundlers recognise `new URL(…, import.meta.url)` and copy the file.

let compiled: WebAssembly.Module | undefined;

/** Compiles the module once for all verifiers. Each makes its own instance. */
export async function verifierModule(): Promise<WebAssembly.Module> {
  if (compiled) return compiled;
  const response = await fetch(new URL("../../verifier.wasm", import.meta.url));
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  // Not streamed: that needs the server to know the wasm media type, and this module is small.
  compiled = await WebAssembly.compile(await response.arrayBuffer());
  return compiled;
}
