// Compiles a wasm module with the settings in wasm-pack.toml.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { BuildError, exec, root, targetDir } from "./support.mjs";

/**
 * @typedef {Record<string, string | number | boolean>} Profile
 * @typedef {{crate: string, rustflags: string[], release: Profile, dev?: Profile}} ModuleSettings
 */

const settings = /** @type {{target: string, modules: Record<string, ModuleSettings>}} */ (
  /** @type {unknown} */ (parse(readFileSync(join(root, "wasm-pack.toml"), "utf8")))
);

/**
 * Compiles `[modules.NAME]`. A module with no `dev` settings is always optimised.
 * @param {string} name
 * @param {{dev: boolean}} options
 * @returns {string} the path of the wasm file
 */
export function compileModule(name, { dev }) {
  const module = settings.modules[name];
  if (!module) throw new BuildError(`wasm-pack.toml has no [modules.${name}]`);
  ensureTarget();
  const debug = dev && module.dev !== undefined;
  const profile = debug ? "dev" : "release";
  const overrides = Object.entries(module[profile] ?? {}).flatMap(([key, value]) => [
    "--config",
    `profile.${profile}.${key}=${JSON.stringify(value)}`,
  ]);
  // The crate type is set here and not in Cargo.toml, so that native tests need not link a shared library.
  const args = ["rustc", "--lib", "--crate-type", "cdylib", "-p", module.crate, "--target", settings.target];
  const flags = [...module.rustflags, ...(debug ? [] : [hideHomeFolder()])];
  exec("cargo", [...args, "--profile", profile, ...overrides, ...(debug ? ["--quiet"] : [])], {
    env: { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  });
  return join(targetDir, settings.target, debug ? "debug" : "release", `${module.crate.replaceAll("-", "_")}.wasm`);
}

/** Panic locations would otherwise ship the builder's home folder. */
function hideHomeFolder() {
  return `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`;
}

function ensureTarget() {
  const libraries = exec("rustc", ["--print", "target-libdir", "--target", settings.target], { capture: true });
  if (existsSync(libraries.trim())) return;
  try {
    exec("rustup", ["target", "add", settings.target]);
  } catch {
    throw new BuildError(`Rust has no ${settings.target} target, and rustup could not add it: install that target`);
  }
}
