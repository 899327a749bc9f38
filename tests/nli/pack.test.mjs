import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { download } from "../../pkg/dist/lib/nli/pack/hub.js";
import { serve, staticFiles } from "../support/server.mjs";
import { runCli, tempFolder } from "../support/veracade.mjs";
import { filesIn, openEngine } from "./support.mjs";
import { tinyModel } from "./tiny-model.mjs";

const PAIR = { premise: "yes it is no trouble", hypothesis: "no it is" };

async function pack(files, out = tempFolder()) {
  return { out, ...(await runCli(["model", "pack", tempFolder(files), "--out", out])) };
}

async function predictionOf(files) {
  const { out, status, stderr } = await pack(files);
  assert.equal(status, 0, stderr);
  return (await openEngine(filesIn(out))).predict(PAIR.premise, PAIR.hypothesis);
}

/** Serves `files` as the model acme/tiny. */
async function startHub(t, files) {
  const served = Object.entries(files).map(([name, content]) => [`acme/tiny/resolve/main/${name}`, content]);
  const hub = await serve(staticFiles(tempFolder(Object.fromEntries(served))));
  t.after(hub.close);
  return { ...hub, options: { cwd: tempFolder(), env: { HF_ENDPOINT: hub.url, HF_TOKEN: "" } } };
}

const plain = await predictionOf(tinyModel());

test("the order of the labels comes from the config", async () => {
  const renamed = await predictionOf(tinyModel({ labels: ["NEUTRAL", "ENTAILMENT", "CONTRADICTION"] }));
  assert.equal(new Set([plain.entailment, plain.contradiction, plain.neutral]).size, 3);
  assert.deepEqual(renamed, {
    ...plain,
    neutral: plain.entailment,
    entailment: plain.contradiction,
    contradiction: plain.neutral,
  });
});

test("a two-way model never says contradiction", async () => {
  const { entailment, contradiction, neutral } = await predictionOf(
    tinyModel({ labels: ["entailment", "not_entailment"] }),
  );
  assert.equal(contradiction, 0);
  assert.ok(entailment > 0 && neutral > 0);
});

test("16-bit weights pack as 32-bit ones do", async () => {
  for (const dtype of ["F16", "BF16"]) assert.deepEqual(await predictionOf(tinyModel({ dtype })), plain);
});

test("a model from the hub is packed, and --model loads it", async (t) => {
  const { options } = await startHub(t, tinyModel());
  const packed = await runCli(["model", "pack", "acme/tiny"], options);
  assert.match(packed.stdout, /Packed acme\/tiny .* --model tiny-pack/, packed.stderr);
  const { stdout } = await runCli(["predict", "--model", "tiny-pack"], { ...options, input: JSON.stringify(PAIR) });
  assert.equal(JSON.parse(stdout).entailment, plain.entailment);
});

test("another architecture is refused before its weights are downloaded", async (t) => {
  const { options, requests } = await startHub(t, tinyModel({ config: { model_type: "mpnet" } }));
  const { status, stderr } = await runCli(["model", "pack", "acme/tiny"], options);
  assert.equal(status, 2);
  assert.match(stderr, /model_type "mpnet".*veracade\/onnx/);
  assert.deepEqual(requests, ["/acme/tiny/resolve/main/config.json"]);
  assert.match(
    (await runCli(["model", "pack", "acme/absent"], options)).stderr,
    /config\.json of acme\/absent: HTTP status 404/,
  );
});

test("a download with the wrong hash leaves no file", async (t) => {
  process.env.HF_ENDPOINT = (await startHub(t, tinyModel())).url;
  process.env.HF_TOKEN = "";
  const folder = tempFolder();
  const file = { model: "acme/tiny", revision: "main", name: "config.json", sha256: "0".repeat(64) };
  await assert.rejects(download(file, join(folder, file.name)), /SHA-256 is not the pinned one/);
  assert.deepEqual(readdirSync(folder), []);
});

test("a pack's languages are those of the flag, or else of the model's card", async (t) => {
  const languagesOf = async (card, ...flags) => {
    const { options } = await startHub(t, { ...tinyModel(), ...(card && { "README.md": card }) });
    const { status, stderr } = await runCli(["model", "pack", "acme/tiny", ...flags], options);
    return status === 0 ? JSON.parse(readFileSync(join(options.cwd, "tiny-pack/manifest.json"))).languages : stderr;
  };
  const card =
    "\ufeff---\r\nlanguage:\r\n- multilingual\r\n- de\r\n- no\r\nlanguage_bcp47: [zh-cn, zh-tw]\r\n---\r\n# Tiny";
  assert.deepEqual(await languagesOf(card), ["de", "no", "zh"]);
  assert.deepEqual(await languagesOf(card, "--languages", "en, pt-BR"), ["en", "pt"]);
  assert.deepEqual(await languagesOf("---\nlanguage: multilingual\n---\n"), ["*"]);
  assert.equal(await languagesOf(undefined), undefined);
  assert.match(await languagesOf(card, "--languages", "German"), /--languages: expected tags/);
});

const { "model.safetensors": weights, ...withoutWeights } = tinyModel();
const REFUSED = [
  ["no weights", withoutWeights, /has no model\.safetensors/],
  ["truncated weights", { ...withoutWeights, "model.safetensors": weights.subarray(0, -1) }, /is truncated/],
  ["a pointer for weights", { ...withoutWeights, "model.safetensors": "version 1\noid sha256:0" }, /Git LFS/],
  ["unnamed labels", tinyModel({ labels: ["LABEL_0", "LABEL_1", "LABEL_2"] }), /id2label must name/],
  ["a config for other weights", tinyModel({ config: { intermediate_size: 32 } }), /has shape \[24,16\]/],
  ["a convolution layer", tinyModel({ config: { conv_kernel_size: 3 } }), /conv_kernel_size/],
  ["another tokenizer", { ...tinyModel(), "tokenizer.json": '{"model": {"type": "BPE"}}' }, /not the SentencePiece/],
  ["relative keys", tinyModel({ isBert: true, config: { position_embedding_type: "relative_key" } }), /relative_key/],
  ["a broken config", { ...tinyModel(), "config.json": "{" }, /config\.json is not JSON/],
];

for (const [fault, files, message] of REFUSED) {
  test(`a model with ${fault} is refused by name`, async () => {
    const { out, status, stderr } = await pack(files);
    assert.equal(status, 2);
    assert.match(stderr, message);
    assert.ok(!existsSync(join(out, "manifest.json")));
  });
}

test("a site's own manifest.json is not overwritten", async () => {
  const { out, status } = await pack(tinyModel(), tempFolder({ "manifest.json": '{"name": "My app"}' }));
  assert.equal(status, 2);
  assert.match(readFileSync(join(out, "manifest.json"), "utf8"), /My app/);
});
