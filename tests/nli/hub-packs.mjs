// Real models from the hub, packed as a user would. The packs are kept in the build's cache.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { packFingerprint } from "../../scripts/build/model.mjs";
import { cacheDir } from "../../scripts/build/support.mjs";
import { runCli } from "../support/veracade.mjs";

async function hubPack(name, revision) {
  const folder = join(cacheDir, "packs", packFingerprint([name, revision]));
  // The manifest is written last.
  if (!existsSync(join(folder, "manifest.json"))) {
    const { status, stderr } = await runCli(["model", "pack", name, "--revision", revision, "--out", folder]);
    assert.equal(status, 0, stderr);
  }
  return folder;
}

/** The folder of the multilingual encoder's pack. */
export const encoderPack = () =>
  hubPack("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42");

/** The folder of a RoBERTa classifier's pack. */
export const robertaPack = () =>
  hubPack("cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d");
