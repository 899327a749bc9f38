// Compiles a wasm module with the settings in wasm-pack.toml.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { BuildError, cacheDir, copyAtomically, exec, root, targetDir } from "./support.mjs";

/**
 * @typedef {Record<string, string | number | boolean>} Profile
 * @typedef {{crate: string, sources: string[], rustflags: string[], release: Profile, dev?: Profile} & Extras} ModuleSettings
 * @typedef {{inherits?: string, link_args?: string[]}} Extras
 */

const KEPT_BUILDS = 4;

/** The contents of wasm-pack.toml. */
export const settings = /** @type {{target: string, modules: Record<string, ModuleSettings>}} */ (
  /** @type {unknown} */ (parse(readFileSync(join(root, "wasm-pack.toml"), "utf8")))
);

/**
 * Compiles `[modules.NAME]`. A module with no `dev` settings is always optimised.
 * @param {string} name
 * @param {{dev: boolean}} options
 * @returns {string} the path of the wasm file
 */
export function compileModule(name, { dev }) {
  const own = settings.modules[name];
  if (!own) throw new BuildError(`wasm-pack.toml has no [modules.${name}]`);
  const module = { ...settings.modules[own.inherits ?? name], ...own };
  if (dev && module.dev) return compile(module, "dev");

  // Cargo goes by paths and times, so it would repeat minutes of link-time optimisation in every new checkout.
  const folder = join(cacheDir, "modules", name);
  const cached = join(folder, `${fingerprint(module)}.wasm`);
  if (!existsSync(cached)) {
    copyAtomically(compile(module, "release"), cached);
    const builds = readdirSync(folder).map((file) => join(folder, file));
    builds.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
    for (const old of builds.slice(KEPT_BUILDS)) rmSync(old, { force: true });
  }
  return cached;
}

/**
 * A hash of everything that a module is built from.
 * @param {ModuleSettings} module
 */
function fingerprint(module) {
  const hash = createHash("sha256").update(JSON.stringify([module, exec("rustc", ["--version"], { capture: true })]));
  /** @param {string} path */
  const add = (path) => {
    const file = join(root, path);
    if (statSync(file).isDirectory()) for (const name of readdirSync(file).sort()) add(`${path}/${name}`);
    else hash.update(`\0${path}\0`).update(readFileSync(file));
  };
  for (const path of ["Cargo.toml", "Cargo.lock", "scripts/build/wasm.mjs", ...module.sources]) add(path);
  return hash.digest("hex");
}

/**
 * @param {ModuleSettings} module
 * @param {"dev" | "release"} profile
 */
function compile(module, profile) {
  ensureTarget();
  const debug = profile === "dev";
  const overrides = Object.entries(module[profile] ?? {}).flatMap(([key, value]) => [
    "--config",
    `profile.${profile}.${key}=${JSON.stringify(value)}`,
  ]);
  // The crate type is set here and not in Cargo.toml, so that native tests need not link a shared library.
  const args = ["rustc", "--lib", "--crate-type", "cdylib", "-p", module.crate, "--target", settings.target];
  const flags = [...module.rustflags, ...(debug ? [] : [hideHomeFolder()])];
  const linkArgs = (module.link_args ?? []).map((arg) => `-Clink-arg=${arg}`);
  exec("cargo", [...args, "--profile", profile, ...overrides, ...(debug ? ["--quiet"] : []), "--", ...linkArgs], {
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
