// Against a real local D1 database, in workerd.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { startWorker, workerProject } from "../support/workerd.mjs";

const SCRIPT = `
import { createVerifier, sqlSource } from "veracade/lite";

export default {
  async fetch(request, env) {
    const { setup, table = "games", ...facts } = await request.json();
    if (setup) return Response.json(await env.DB.exec(setup));
    const source = sqlSource({
      database: env.DB,
      record: "SELECT * FROM " + table + " WHERE id = ?",
      snapshots: "SELECT * FROM line_snapshots WHERE game_id = ?",
    });
    const verifier = await createVerifier({ time_zone: "America/Chicago" });
    return Response.json(await verifier.verifyFacts({ ...facts, source }).catch((error) => ({ error })));
  },
};`;
const CONFIG = {
  name: "facts",
  main: "index.js",
  compatibility_date: "2025-01-01",
  d1_databases: [{ binding: "DB", database_name: "games", database_id: "local" }],
};
const SETUP = `CREATE TABLE games (id TEXT, league TEXT, home_team TEXT, away_team TEXT, spread REAL, away_ml INTEGER, start_time TEXT);
CREATE TABLE line_snapshots (game_id TEXT, captured_at TEXT, spread REAL);
INSERT INTO games VALUES ('g1', 'NFL', 'Chicago Bears', 'Green Bay Packers', 3, -160, '2024-11-18T01:20:00Z');
INSERT INTO line_snapshots VALUES ('g1', '2024-11-12 09:00:00', 6), ('g1', '2024-11-16 09:00:00', 3);`;

let worker;
const post = async (body) => (await worker.fetch("/", { method: "POST", body: JSON.stringify(body) })).json();

before(async () => {
  const folder = workerProject({ "index.js": SCRIPT, "wrangler.json": JSON.stringify(CONFIG) });
  worker = await startWorker(join(folder, "wrangler.json"));
  await post({ setup: SETUP });
});
after(() => worker?.close());

test("a post is checked against a row, its snapshots and its local time", async () => {
  const text = "Green Bay opened at -6 and is favored by a field goal on Sunday at 7:20 PM. Packers ML -160.";
  const { passed, checked } = await post({ id: "g1", text });
  assert.deepEqual([passed, checked.filter((item) => item.path === "/start_time").length], [true, 2]);
  assert.equal((await post({ id: "g1", text: "Bears +6" })).findings[0].code, "stale_line");
});

test("an id is a bound value, whatever it holds", async () => {
  assert.equal((await post({ id: "g2' OR id = 'g1", text: "Bears +3" })).error.code, "record_not_found");
});

test("a query that fails is an error", async () => {
  const { error } = await post({ id: "g1", table: "matches", text: "Bears +3" });
  assert.equal(error.code, "source_failed");
  assert.match(error.message, /no such table/);
});
