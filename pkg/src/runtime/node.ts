// Loads the package's files in Node.
import { readFile } from "node:fs/promises";

const compiled = new Map<string, WebAssembly.Module>();

/** Compiles a module once for all verifiers. Each makes its own instance. */
export async function compileFile(url: URL): Promise<WebAssembly.Module> {
  const module = compiled.get(url.href) ?? (await WebAssembly.compile(await readFile(url)));
  compiled.set(url.href, module);
  return module;
}

export function verifierModule(): Promise<WebAssembly.Module> {
  return compileFile(new URL("../../verifier.wasm", import.meta.url));
}

export function languageFiles(): Promise<Uint8Array> {
  return readFile(new URL("../../languages.bin", import.meta.url));
}
