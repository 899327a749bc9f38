// Loads the package's files in Node.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

const NOT_BESIDE_THE_CODE =
  "it is not beside veracade's code. If that was bundled, leave it out of the bundle and deploy it in node_modules: " +
  '`serverExternalPackages: ["veracade"]` in next.config, or `--external:veracade` for esbuild';

const compiled = new Map<string, WebAssembly.Module>();

/** The path of one of the package's files. In a bundle, even making its URL may throw. */
export function ownFile(locate: () => URL): string {
  try {
    const path = fileURLToPath(locate().href);
    if (existsSync(path)) return path;
  } catch (cause) {
    throw new Error(NOT_BESIDE_THE_CODE, { cause });
  }
  throw new Error(NOT_BESIDE_THE_CODE);
}

/** Compiles a module once for all verifiers and threads. Each makes its own instance. */
export async function compileFile(locate: () => URL): Promise<WebAssembly.Module> {
  const path = ownFile(locate);
  const module = compiled.get(path) ?? (await WebAssembly.compile(await readFile(path)));
  compiled.set(path, module);
  return module;
}

export function verifierModule(): Promise<WebAssembly.Module> {
  return compileFile(() => urls().verifier);
}

export async function languageFiles(): Promise<Uint8Array> {
  return readFile(ownFile(() => urls().languages));
}

/** Next's file tracer finds a URL in this form, and misses one that is the whole body of a function. */
function urls() {
  return {
    verifier: new URL("../../verifier.wasm", import.meta.url),
    languages: new URL("../../languages.bin", import.meta.url),
  };
}
