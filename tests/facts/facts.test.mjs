import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier, runCli, tempFolder } from "../support/veracade.mjs";
import { game } from "./game.mjs";

const verifier = await createVerifier({ nli: false });
const passes = async (request, using = verifier) => (await using.verifyFacts(request)).passed;

test("a finding slices back to the wrong words, and the correction passes", async () => {
  const text = "🏀 Celtics -3.5 on Thursday";
  const { findings, corrected_text } = await verifier.verifyFacts({ record: game, text });
  assert.deepEqual(
    findings.map(({ start, end, claimed, actual }) => [text.slice(start, end), claimed, actual]),
    [["-3.5", -3.5, -7.5]],
  );
  assert.ok(await passes({ record: game, text: corrected_text }));
});

test("time_zone puts a stored instant on the game's own clock, however it is stored", async () => {
  const instant = new Date("2025-07-03T15:30:00Z");
  for (const time of [instant, instant.getTime(), instant.getTime() / 1000, "2025-07-03 15:30:00+00"]) {
    const record = { ...game, time };
    assert.ok(await passes({ record, time_zone: "Asia/Tokyo", text: "Friday at 12:30 AM" }));
    assert.ok(await passes({ record, time_zone: "America/Denver", text: "Thursday at 9:30 AM, or 11:30 AM ET" }));
    assert.ok(await passes({ record, time_zone: "+05:30", text: "Thursday at 9 PM" }));
    assert.ok(!(await passes({ record, time_zone: "Asia/Tokyo", text: "Thursday" })));
  }
});

test("strict, time_zone and rules can be options, which a request overrides", async () => {
  const own = await createVerifier({ nli: false, strict: true, time_zone: "UTC", rules: { tolerances: { total: 1 } } });
  assert.ok(await passes({ record: game, text: "Over 225 on Friday" }, own));
  assert.ok(!(await passes({ record: game, text: "Over 225. Tatum is hurt." }, own)));
  assert.ok(
    await passes({ record: game, text: "Thursday. Tatum is hurt.", strict: false, time_zone: "America/New_York" }, own),
  );
});

test("an unknown zone or a bad rule is refused by name", async () => {
  await assert.rejects(createVerifier({ time_zone: "Mars/Olympus" }), { code: "invalid_option", message: /time_zone/ });
  await assert.rejects(createVerifier({ rules: { aliases: { a: 1 } } }), {
    code: "invalid_option",
    message: /aliases\.a/,
  });
  await assert.rejects(passes({ record: game, text: "x", time_zone: "Boston" }), { code: "invalid_input" });
});

test("the command lists each statement, the correction and a summary", async () => {
  const { status, stdout } = await runCli(["facts", "examples/facts/pick.json", "--format", "text"]);
  assert.equal(status, 1);
  assert.match(stdout, /-5\.5 +✓ agrees +\/snapshots\/0\/spread/);
  assert.match(stdout, /227 +✗ wrong +Stale line/);
  assert.match(stdout, /Corrected: .*Thursday night\. I like under 224\.5\./);
  assert.match(stdout, /Not passed: \d+ checked, 2 wrong, 0 unchecked/);
});

test("the command's flags apply to every line of a batch", async () => {
  const posts = ["Celtics -7.5", "Celtics -7.5. Tatum is hurt."].map((text) => JSON.stringify({ text })).join("\n");
  const cwd = tempFolder({ "game.json": JSON.stringify(game), "posts.jsonl": posts });
  const { stdout } = await runCli(["facts", "posts.jsonl", "--record", "game.json", "--strict"], { cwd });
  assert.deepEqual(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).passed),
    [true, false],
  );
});
