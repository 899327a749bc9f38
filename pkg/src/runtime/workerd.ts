// A Worker cannot compile wasm while it runs, so the module is imported, already compiled.
// @ts-expect-error: Wrangler resolves the import.
import languages from "../../languages.bin";
// @ts-expect-error: Wrangler resolves the import.
import module from "../../verifier.wasm";

export async function verifierModule(): Promise<WebAssembly.Module> {
  return module;
}

export async function languageFiles(): Promise<Uint8Array> {
  return new Uint8Array(languages);
}
