#!/usr/bin/env node
// Runs the OpenAI-compatible judge against a real llama.cpp server. It needs `llama-server`, on the PATH or named by
// LLAMA_SERVER, and a build of the package. The model is tiny: this proves the protocol, not accuracy.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createVerifier } from "veracade";
import { BuildError, cacheDir, main } from "../build/support.mjs";
import { writeGguf } from "./gguf.mjs";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac";
const SHA256 = {
  "config.json": "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
  "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
  "model.safetensors": "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
};
const POLL_MS = 200;
const TIMEOUT_MS = 300_000;
const REQUEST = {
  source: "The builders finished the arch ahead of schedule. The harbour bridge opened to traffic in spring.",
  claims: ["The builders completed the arch early.", "The harbour bridge was painted green."],
};

await main(async () => {
  const [model, port, api_key] = [await prepareModel(), await freePort(), randomUUID()];
  const args = ["-m", model, "--host", "127.0.0.1", "--port", String(port), "-c", "4096", "--offline", "--no-webui"];
  const server = spawn(process.env.LLAMA_SERVER || "llama-server", [...args, "--api-key", api_key], {
    stdio: "ignore",
  });
  await once(server, "spawn").catch(() => {
    throw new BuildError("cannot run llama-server: install llama.cpp, or set LLAMA_SERVER");
  });
  try {
    const url = `http://127.0.0.1:${port}`;
    while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
      if (server.exitCode !== null || server.signalCode)
        throw new BuildError("llama-server stopped before it was ready");
      await sleep(POLL_MS);
    }
    await check({ provider: "openai", url, api_key, timeout_ms: TIMEOUT_MS, max_output_tokens: 1000 });
  } finally {
    server.kill();
  }
});

/** @param {import("veracade").JudgeOptions} judge */
async function check(judge) {
  const verify = async (/** @type {object} */ changes) =>
    (await createVerifier({ nli: false, judge: { ...judge, ...changes } })).verifyClaims(REQUEST);

  const { claims, usage } = await verify({});
  console.log(JSON.stringify({ claims, usage }, null, 2));
  assert.equal(usage.judge_calls, 1, "both claims go in one request");
  assert.ok(usage.judge_tokens?.input && usage.judge_tokens.output, "the server's token counts are read");
  assert.ok(
    claims.some(({ tier }) => tier === 3),
    "its reply is read as verdicts",
  );

  assert.match((await verify({ max_output_tokens: 5 })).claims[0]?.reason ?? "", /cut off/);
  assert.match((await verify({ api_key: "not-the-key" })).claims[0]?.reason ?? "", /refused the key/);
  console.log("llama.cpp: verdicts, token usage, a cut-off reply and a wrong key are all read correctly");
}

async function prepareModel() {
  const folder = join(cacheDir, "llama", REVISION);
  const model = `${folder}.gguf`;
  if (existsSync(model)) return model;
  mkdirSync(folder, { recursive: true });
  for (const [name, sha256] of Object.entries(SHA256)) {
    const response = await fetch(`https://huggingface.co/${MODEL}/resolve/${REVISION}/${name}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (createHash("sha256").update(bytes).digest("hex") !== sha256) {
      throw new BuildError(`${MODEL}/${name} is not the pinned file (HTTP ${response.status})`);
    }
    writeFileSync(join(folder, name), bytes);
  }
  writeGguf(folder, join(folder, "model.gguf"));
  renameSync(join(folder, "model.gguf"), model);
  rmSync(folder, { recursive: true });
  return model;
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}
