// Loads the verifier's files in a browser. Bundlers recognise `new URL(…, import.meta.url)` and copy the file.

let compiled: WebAssembly.Module | undefined;

/** Compiles the module once for all verifiers. Each makes its own instance. */
export async function verifierModule(): Promise<WebAssembly.Module> {
  // Not streamed: that needs the server to know the wasm media type, and this module is small.
  compiled ??= await WebAssembly.compile(await fetchBytes(new URL("../../verifier.wasm", import.meta.url)));
  return compiled;
}

export function languageFiles(): Promise<Uint8Array> {
  return fetchBytes(new URL("../../languages.bin", import.meta.url));
}

async function fetchBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
