import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve, staticFiles } from "../support/server.mjs";
import { runCli, tempFolder } from "../support/veracade.mjs";
import { safetensors, tinyModel, tinyWeights } from "./tiny-model.mjs";

const MATRIX = "deberta.encoder.layer.1.intermediate.dense.weight";
const [ROWS, COLUMNS] = tinyWeights()[MATRIX].shape;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const tensor = (shape, value) => ({ shape, values: Array.from({ length: shape[0] * shape[1] }, (_, i) => value(i)) });

const CHANGES = {
  [`${MATRIX}.down`]: tensor([2, COLUMNS], (i) => ((i % 7) - 3) / 8),
  [`${MATRIX}.up`]: tensor([ROWS, 2], (i) => ((i % 5) - 2) / 4),
  "classifier.bias.delta": { shape: [3], values: [1, -0.5, 0.25] },
};

function adapterOf(changes, metadata = {}) {
  const base_sha256 = sha256(tinyModel()["model.safetensors"]);
  return safetensors(changes, "F16", { format: "veracade-adapter", version: "1", base_sha256, ...metadata });
}

async function pack(model, adapter) {
  const out = tempFolder();
  const flags = adapter ? ["--adapter", join(tempFolder({ "my.safetensors": adapter }), "my.safetensors")] : [];
  const result = await runCli(["model", "pack", tempFolder(model), "--out", out, ...flags]);
  const manifest = join(out, "manifest.json");
  return { ...result, manifest: existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")) };
}

test("an adapter packs as the weights that it stands for, and the manifest names it", async () => {
  const weights = tinyWeights();
  const [down, up] = ["down", "up"].map((part) => CHANGES[`${MATRIX}.${part}`].values);
  weights[MATRIX].values = weights[MATRIX].values.map((value, index) => {
    const [row, column] = [Math.floor(index / COLUMNS), index % COLUMNS];
    return value + up[2 * row] * down[column] + up[2 * row + 1] * down[COLUMNS + column];
  });
  const bias = weights["classifier.bias"];
  bias.values = bias.values.map((value, index) => value + CHANGES["classifier.bias.delta"].values[index]);

  const adapted = await pack(tinyModel(), adapterOf(CHANGES));
  assert.equal(adapted.status, 0, adapted.stderr);
  const expected = await pack({ ...tinyModel(), "model.safetensors": safetensors(weights) });
  assert.deepEqual(adapted.manifest.files, expected.manifest.files);
  assert.notDeepEqual(adapted.manifest.files, (await pack(tinyModel())).manifest.files);
  assert.equal(adapted.manifest.model.adapter, sha256(adapterOf(CHANGES)));
});

const { [`${MATRIX}.up`]: _, ...HALF } = CHANGES;
for (const [fault, adapter, message] of [
  ["for other weights", adapterOf(CHANGES, { base_sha256: "ab" }), /for another model or revision.* ab/],
  ["of a later version", adapterOf(CHANGES, { version: "2" }), /version 2; update veracade/],
  [
    "that settles the premise too late",
    adapterOf(CHANGES, { premise_layers: "9" }),
    /premise_layers must be .* 1 to 2/,
  ],
  ["that is a whole model", tinyModel()["model.safetensors"], /my\.safetensors is not an adapter/],
  ["that is text", "version https://git-lfs", /my\.safetensors is not a safetensors file/],
  ["that is cut short", adapterOf(CHANGES).subarray(0, -2), /my\.safetensors is truncated/],
  ["with half of a product", adapterOf(HALF), /has no tensor .*\.up/],
  ["with a stray tensor", adapterOf({ "head.delta": tensor([1, 1], () => 1) }), /head\.delta changes no tensor/],
]) {
  test(`an adapter ${fault} is refused`, async () => {
    const { status, stderr, manifest } = await pack(tinyModel(), adapter);
    assert.deepEqual({ status, manifest }, { status: 2, manifest: false });
    assert.match(stderr, message);
  });
}

test("a missing adapter is reported before anything is downloaded", async (t) => {
  const hub = await serve(staticFiles(tempFolder()));
  t.after(hub.close);
  const options = { cwd: tempFolder(), env: { HF_ENDPOINT: hub.url, HF_TOKEN: "" } };
  const { status, stderr } = await runCli(["model", "pack", "acme/tiny", "--adapter", "absent"], options);
  assert.equal(status, 2);
  assert.match(stderr, /cannot read absent/);
  assert.deepEqual(hub.requests, []);
});
