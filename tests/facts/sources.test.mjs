import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serve } from "../support/server.mjs";
import { createVerifier, firestoreSource, httpSource, sqlSource } from "../support/veracade.mjs";
import { game, snapshots } from "./game.mjs";

const verifier = await createVerifier({ nli: false });
const check = (request, options) => verifier.verifyFacts({ text: "Celtics -7.5", ...request }, options);

const api = await serve((request, response) => {
  const send = (status, body, headers) => response.writeHead(status, headers).end(body);
  if (request.headers.authorization !== "Bearer s3cret") return send(401, "{}");
  const replies = {
    "/games/g1": () => send(200, JSON.stringify({ data: game })),
    "/games/g1/lines": () => send(200, JSON.stringify({ data: snapshots })),
    "/games/down": () => send(503, "{}"),
    "/games/page": () => send(200, "<html>"),
    "/games/moved": () => send(302, "", { location: "/games/g1" }),
    "/games/slow": () => {},
  };
  (replies[request.url] ?? (() => send(404, "{}")))();
});
after(api.close);
const url = `${api.url}/games/{id}`;
const source = httpSource({
  url,
  snapshots_url: `${url}/lines`,
  token: async () => "s3cret",
  select: (reply) => reply.data,
});

test("a function may give the record and the snapshots", async () => {
  const result = await check({ record: async () => game, snapshots: () => snapshots, text: "Boston opened at -5.5" });
  assert.ok(result.passed);
});

test("a function that finds nothing or throws is an error", async () => {
  await assert.rejects(check({ record: async () => undefined }), { code: "record_not_found" });
  const record = () => Promise.reject(new Error("pool closed"));
  await assert.rejects(check({ record }), { code: "source_failed", message: /pool closed/ });
});

test("an HTTP source gives the record and its snapshots", async () => {
  const { findings } = await check({ source, id: "g1", text: "Celtics -5.5" });
  assert.deepEqual(
    findings.map((finding) => finding.code),
    ["stale_line"],
  );
});

test("an HTTP look-up that fails is an error that names the cause", async () => {
  for (const [id, code, message] of [
    ["absent", "record_not_found", /absent/],
    ["down", "source_failed", /503/],
    ["page", "source_failed", /JSON/],
    ["moved", "source_failed", /302/],
  ]) {
    await assert.rejects(check({ source, id }), { code, message });
  }
  await assert.rejects(check({ source: httpSource({ url }), id: "g1" }), { code: "source_failed", message: /401/ });
});

test("a look-up that hangs times out, or is aborted", async () => {
  const impatient = httpSource({ url, token: "s3cret", timeout_ms: 50 });
  await assert.rejects(check({ source: impatient, id: "slow" }), { code: "source_failed", message: /50 ms/ });
  await assert.rejects(check({ source, id: "slow" }, { signal: AbortSignal.timeout(50) }), { code: "aborted" });
});

test("an id stays one segment of the address", async () => {
  await assert.rejects(check({ source, id: "g1/lines?x" }), { code: "record_not_found" });
  assert.equal(api.requests.at(-1), "/games/g1%2Flines%3Fx");
  await assert.rejects(check({ source, id: ".." }), { code: "invalid_input" });
});

test("a token that cannot be sent is not repeated in the error", async () => {
  const error = await check({ source: httpSource({ url, token: "s3\ncret" }), id: "g1" }).catch((thrown) => thrown);
  assert.equal(error.code, "invalid_option");
  assert.doesNotMatch(`${error.message}${error.cause}`, /cret/);
});

test("plain data cannot name a source", async () => {
  const before = api.requests.length;
  await assert.rejects(check({ source: { url, token: "s3cret" }, id: "g1" }), { code: "invalid_input" });
  await assert.rejects(check({ record: `${api.url}/games/g1` }), { code: "invalid_input" });
  assert.equal(api.requests.length, before);
});

test("any SQL driver can be a source, and two rows are not one record", async () => {
  const rows = (list) =>
    sqlSource({ database: (_, [id]) => (id === 7 ? list : []), record: "SELECT * FROM games WHERE id = $1" });
  assert.ok((await check({ source: rows([game]), id: 7 })).passed);
  await assert.rejects(check({ source: rows([game]), id: 8 }), { code: "record_not_found" });
  await assert.rejects(check({ source: rows([game, game]), id: 7 }), { code: "source_failed", message: /2 rows/ });
});

test("a source's options are checked when it is made", () => {
  assert.throws(() => httpSource({ url: `${api.url}/games` }), { code: "invalid_option", message: /\{id\}/ });
  assert.throws(() => firestoreSource({ url: api.url }), { message: /`project` is required/ });
  assert.throws(() => sqlSource({ database: () => [], record: "", snapshot: "" }), {
    message: /unknown option `snapshot`/,
  });
});
