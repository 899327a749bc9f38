import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { after, describe, it } from "node:test";
import { startProvider } from "../support/provider.mjs";
import { bin, cleanEnv, runCli } from "../support/veracade.mjs";
import { contract, environment } from "./contract.mjs";
import { JOBS, PAIR, post, refusal, TOKEN } from "./requests.mjs";

async function serve(args, env) {
  const child = spawn(process.execPath, [bin, "serve", "--port", "0", ...args], { env: { ...cleanEnv, ...env } });
  const ended = Promise.all([once(child, "close"), text(child.stdout)]);
  const [line] = await once(createInterface(child.stderr), "line");
  const url = /http:\S+/.exec(line)?.[0] ?? assert.fail(line);
  const close = async () => {
    child.kill();
    const [[status], log] = await ended;
    return { status, log };
  };
  return { url, fetch: (path, init) => fetch(url + path, init), close };
}

describe("veracade serve", async () => {
  const provider = await startProvider("gemini");
  const server = await serve([], environment(provider));
  after(() => Promise.all([server.close(), provider.close()]));
  await contract(server, provider);

  it("listens on loopback, and names a port that is taken", async () => {
    const { hostname, port } = new URL(server.url);
    assert.equal(hostname, "127.0.0.1");
    const { status, stderr } = await runCli(["serve", "--port", port]);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`cannot listen on 127.0.0.1, port ${port}`));
  });
});

it("with no token it refuses, unless it is told to be public", async (t) => {
  const [closed, open] = await Promise.all([serve(["--no-nli"]), serve(["--no-nli", "--public"])]);
  t.after(() => Promise.all([closed.close(), open.close()]));
  const request = post(JOBS["/v1/entities"][1], { authorization: "" });
  assert.equal(await refusal(closed.fetch("/v1/entities", request)), "503 not_configured");
  assert.equal((await open.fetch("/v1/entities", request)).status, 200);
});

it("logs one line a request, with tier counts and none of the caller's text, and stops cleanly", async () => {
  const server = await serve([], { VERACADE_API_TOKEN: TOKEN });
  const request = {
    source: "Marta Ruiz was born in Valencia.",
    entities: [{ name: "Marta Ruiz", properties: { birthPlace: "Valencia" } }],
  };
  await server.fetch("/v1/entities?Marta", post(request));
  await server.fetch("/Marta", post(PAIR));
  await server.fetch("/v1/entities", post("Marta"));
  const { status, log } = await server.close();

  const entries = log.trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    entries.map((entry) => [entry.route, entry.status, entry.error]),
    [
      ["/v1/entities", 200, undefined],
      [null, 404, "not_found"],
      ["/v1/entities", 400, "invalid_input"],
    ],
  );
  assert.deepEqual(entries[0].tiers, { 1: 1, 2: 1, 3: 0, unchecked: 0 });
  assert.doesNotMatch(log, new RegExp(`Marta|Valencia|${TOKEN}`));
  assert.equal(status, 0);
});
