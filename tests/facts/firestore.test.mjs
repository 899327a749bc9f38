// Against Google's own emulator, on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { serve } from "../support/server.mjs";
import { createVerifier, firestoreSource, tempFolder } from "../support/veracade.mjs";

const EMULATOR =
  process.env.FIRESTORE_EMULATOR ??
  "/usr/lib/google-cloud-sdk/platform/cloud-firestore-emulator/cloud_firestore_emulator";
const RULES = `service cloud.firestore { match /databases/{database}/documents/{path=**} { allow read, write: if false; } }`;
const skip = !existsSync(EMULATOR) && "the Firestore emulator is not installed; set FIRESTORE_EMULATOR to its launcher";
if (skip) console.warn(`Skipping the Firestore tests: ${skip}`);

describe("Firestore", { skip, timeout: 180_000 }, () => {
  let [emulator, url, verifier] = [];
  const source = (options) => firestoreSource({ project: "demo-veracade", url, token: "owner", ...options });

  async function write(path, fields) {
    const address = `${url}/v1/projects/demo-veracade/databases/(default)/documents/${path}`;
    const headers = { authorization: "Bearer owner", "content-type": "application/json" };
    assert.ok((await fetch(address, { method: "PATCH", headers, body: JSON.stringify({ fields }) })).ok);
  }

  before(async () => {
    const free = await serve(() => {});
    free.close();
    url = free.url;
    const rules = join(tempFolder({ "firestore.rules": RULES }), "firestore.rules");
    const flags = ["start", "--host=127.0.0.1", `--port=${new URL(url).port}`, `--rules=${rules}`];
    emulator = spawn(EMULATOR, flags, { detached: true, stdio: "ignore" });
    while (!(await fetch(url).catch(() => undefined))) {
      assert.equal(emulator.exitCode, null, "the emulator stopped");
      await setTimeout(250);
    }
    verifier = await createVerifier({ nli: false, time_zone: "America/Los_Angeles" });
    await write("games/g1", {
      homeTeam: { stringValue: "Los Angeles Lakers" },
      awayTeam: { stringValue: "Boston Celtics" },
      spread: { doubleValue: 7.5 },
      homeML: { integerValue: "240" },
      time: { timestampValue: "2025-01-02T19:30:00-08:00" },
      extra: {
        mapValue: {
          fields: {
            tv: { arrayValue: { values: [{ booleanValue: true }, { nullValue: null }] } },
            none: { mapValue: {} },
          },
        },
      },
    });
    // Their names sort in the reverse of their times.
    for (const [index, spread] of [7.5, 6.5, 5, 4, 3].entries()) {
      const timestamp = { timestampValue: `2025-01-01T0${9 - index}:00:00Z` };
      await write(`line_snapshots/s${index}`, {
        gameId: { stringValue: "g1" },
        timestamp,
        spread: { doubleValue: spread },
      });
    }
    await write("line_snapshots/other", { gameId: { stringValue: "g2" } });
  });
  after(() => emulator?.exitCode === null && process.kill(-emulator.pid, "SIGKILL"));

  test("typed values become plain JSON", async () => {
    const { record } = await source()("g1");
    assert.deepEqual([record.spread, record.homeML, record.extra], [7.5, 240, { tv: [true, null], none: {} }]);
  });

  test("every page of the game's snapshots is read, and no other game's", async () => {
    for (const page_size of [1, 2, 5]) assert.equal((await source({ page_size })("g1")).snapshots.length, 5);
  });

  test("a post is checked against the game, its snapshots and its local day", async () => {
    const text = "The Lakers opened at +3 and are +7.5 on Thursday at 7:30 PM. Celtics -5 is the play.";
    const { findings } = await verifier.verifyFacts({ source: source({ page_size: 2 }), id: "g1", text });
    const held = { from: "2025-01-01T07:00:00Z", until: "2025-01-01T08:00:00Z" };
    assert.deepEqual(
      findings.map(({ code, text, held }) => ({ code, text, held })),
      [{ code: "stale_line", text: "-5", held }],
    );
  });

  test("a missing game or token is an error", async () => {
    await assert.rejects(verifier.verifyFacts({ source: source(), id: "g9", text: "Lakers +7.5" }), {
      code: "record_not_found",
    });
    await assert.rejects(source({ token: undefined })("g1"), { code: "source_failed", message: /403/ });
  });
});
