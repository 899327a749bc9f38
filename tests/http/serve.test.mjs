import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { after, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { longRequest } from "../deploy/fixtures.mjs";
import { startProvider } from "../support/provider.mjs";
import { bin, cleanEnv, runCli, tempFolder } from "../support/veracade.mjs";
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
  return { url, fetch: (path, init) => fetch(url + path, init), close, child, ended };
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

/** Opens a connection and sends the head of a request. Resolves when the server has taken it in hand. */
async function beginUpload(server, length) {
  const socket = connect(new URL(server.url).port, "127.0.0.1").setEncoding("utf8");
  socket.write(`POST /v1/entities HTTP/1.1\r\nhost: a\r\ncontent-length: ${length}\r\nexpect: 100-continue\r\n\r\n`);
  await once(socket, "data");
  return { socket, reply: text(socket).catch(() => "") };
}

/** Resolves when the server takes no new connection. */
async function stoppedListening(server) {
  while (await server.fetch("/health").catch(() => undefined)) await sleep(20);
}

it("a long request holds up neither /health nor, once its client has left, the next request", async (t) => {
  const server = await serve(["--no-nli", "--public", "--jobs", "1"]);
  t.after(server.close);
  const body = JSON.stringify(longRequest());
  const { socket, reply } = await beginUpload(server, body.length);
  await new Promise((resolve) => socket.write(body, resolve));
  for (let count = 0; count < 10; count++)
    assert.equal((await sleep(30).then(() => server.fetch("/health"))).status, 200);
  socket.destroy();
  assert.equal(await reply, "");
  assert.equal((await server.fetch("/v1/entities", post(JOBS["/v1/entities"][1]))).status, 200);
  const entries = (await server.close()).log.trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    entries.slice(10).map(({ status }) => status),
    [499, 200],
  );
});

it("on SIGTERM it finishes the request in hand, closes every connection and exits", async () => {
  const server = await serve(["--no-nli", "--public"]);
  const body = Buffer.from(JSON.stringify(JOBS["/v1/entities"][1]));
  const silent = connect(new URL(server.url).port, "127.0.0.1").on("error", () => {});
  const { socket, reply } = await beginUpload(server, body.length);
  server.child.kill("SIGTERM");
  await stoppedListening(server);
  socket.write(body);
  assert.match(await reply, /^HTTP\/1\.1 200.*connection: close/is);
  assert.deepEqual((await server.ended)[0], [0, null]);
  silent.destroy();
});

it("a second signal kills it, whichever the first was", async () => {
  const server = await serve(["--no-nli", "--public"], { VERACADE_UPLOAD_TIMEOUT_MS: "300000" });
  await beginUpload(server, 10);
  server.child.kill("SIGTERM");
  await stoppedListening(server);
  server.child.kill("SIGINT");
  assert.deepEqual((await server.ended)[0], [null, "SIGINT"]);
});

it("stalled uploads reserve nothing, and time out", async (t) => {
  const server = await serve(["--no-nli", "--public"], { VERACADE_UPLOAD_TIMEOUT_MS: "2000" });
  t.after(server.close);
  const stalled = await Promise.all([1, 2, 3, 4].map(() => beginUpload(server, 16 << 20)));
  for (const { socket } of stalled) socket.write("{");
  assert.equal((await server.fetch("/v1/entities", post(JOBS["/v1/entities"][1]))).status, 200);
  for (const { reply } of stalled) assert.match(await reply, /^HTTP\/1\.1 408.*"code":"timeout"/s);
});

it("with --require-model it does not start without its model", async () => {
  const { status, stderr } = await runCli(["serve", "--port", "0", "--require-model", "--model", tempFolder()]);
  assert.equal(status, 2);
  assert.match(stderr, /manifest\.json: there is no such file/);
});
