// Which model a calibration was fitted for.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { bundledManifest } from "../generated/bundled.js";
import { isRecord } from "../json.js";
import { MANIFEST_FILE, parseManifest } from "../nli/manifest.js";
import type { VerifierOptions } from "../verifier.js";
import { warn } from "../warn.js";
import { escapeControls } from "./terminal.js";

const SHORT_HASH = 12;

/** The Tier 2 model as NAME@REVISION+ADAPTER, if it is the bundled pack or one in a folder. */
export async function modelName({ nli }: VerifierOptions): Promise<string | undefined> {
  const { model: folder, url } = isRecord(nli) ? (nli as Record<string, unknown>) : {};
  if (nli === false || url !== undefined) return undefined;
  try {
    const text = folder === undefined ? bundledManifest : await readFile(join(String(folder), MANIFEST_FILE), "utf8");
    const { name, revision, adapter } = parseManifest(text).model;
    const part = (mark: string, hash?: string) => (hash ? mark + hash.slice(0, SHORT_HASH) : "");
    return name + part("@", revision) + part("+", adapter);
  } catch {
    // Loading the model reports what is wrong with a pack.
    return undefined;
  }
}

/** Weights that were fitted for one model misread another's probabilities, and no result would show it. */
export async function warnOfAnotherModel(options: VerifierOptions): Promise<void> {
  const fitted = isRecord(options.calibration) ? options.calibration.model : undefined;
  const used = typeof fitted === "string" ? await modelName(options) : undefined;
  if (used === undefined || used === fitted) return;
  warn(escapeControls(`the calibration was fitted for ${fitted}, not ${used}; refit it with veracade eval --fit`));
}
