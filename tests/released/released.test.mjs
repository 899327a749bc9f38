// What users stored must still open whole. Each folder here holds the files of one release, and is never edited:
//
//   pack/              a model pack, which gave prediction.json for pair.json
//   calibration.json   a calibration
//   config.yaml        a config file that names both
//   report.json        a translation report
//   api.txt            that release's tests/package/api.snapshot.txt
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { createVerifier, root, runCli, tempFolder, writeFiles } from "../support/veracade.mjs";

const RELEASES = readdirSync(join(root, "tests/released"), { withFileTypes: true }).filter((e) => e.isDirectory());

const SOURCE = "The ferry leaves from the north quay. Bicycles travel free on early crossings.";
const CLAIM = "The boat departs from the north quay.";

/** For each job, a request whose result depends on one or more of the stored options. */
const JOBS = {
  claims: ["verifyClaims", { source: SOURCE, claims: [CLAIM] }],
  answer: ["verifyAnswer", { passages: [SOURCE], answer: `${CLAIM} The crew is very friendly.` }],
  extraction: ["verifyExtraction", { source: "Due date: 03/04/2026", data: { due_date: "2026-03-04" } }],
  facts: [
    "verifyFacts",
    { record: { name: "Kettle", price: 30 }, text: "Its price is 30. It was praised by critics for its warm glow." },
  ],
  translation: [
    "verifyTranslation",
    { source_text: "Do not wait here.", hypothesis_text: "Warten Sie hier.", source_lang: "en", target_lang: "de" },
  ],
};

async function run(job, options) {
  const verifier = await createVerifier(options);
  const [method, request] = JOBS[job];
  return verifier[method](request).finally(() => verifier.dispose());
}

async function runCommand(args, request) {
  const { stdout, stderr, status } = await runCli(args, { input: JSON.stringify(request), cwd: tempFolder() });
  assert.ok(status < 2, stderr);
  return JSON.parse(stdout);
}

function assertSamePrediction(actual, stored) {
  for (const [key, value] of Object.entries(stored)) {
    // Processors round differently, but a tiny model scores other pairs only 5e-5 apart.
    assert.ok(Math.abs(actual[key] - value) < 1e-5, `${key} was ${value}, and is ${actual[key]}`);
  }
}

/** A copy of a calibration that is much less ready to believe. */
function sceptical(calibration) {
  return JSON.parse(JSON.stringify(calibration), (key, value) => (key === "bias" ? value - 3 : value));
}

for (const { name } of RELEASES) {
  const folder = join(root, "tests/released", name);
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const readJson = (file) => JSON.parse(read(file));
  const nli = { model: join(folder, "pack") };

  describe(`release ${name}`, () => {
    test("its model pack gives its prediction", async () => {
      const verifier = await createVerifier({ nli });
      assertSamePrediction(await verifier.predict(readJson("pair.json")), readJson("prediction.json"));
    });

    test("its calibration is used for claims and answers, with a model and without", async () => {
      const calibration = readJson("calibration.json");
      for (const job of ["claims", "answer"]) {
        for (const model of [nli, false]) {
          const support = async (calibration) => (await run(job, { nli: model, calibration })).claims[0].support;
          const [stored, lowered] = [await support(calibration), await support(sceptical(calibration))];
          assert.ok(lowered < stored, `${job} ${model ? "with" : "without"} a model: ${stored}, then ${lowered}`);
        }
      }
    });

    test("its config file finds the pack beside it", async () => {
      const prediction = await runCommand(["predict", "--config", join(folder, "config.yaml")], readJson("pair.json"));
      assertSamePrediction(prediction, readJson("prediction.json"));
    });

    test("its config file's options take effect in every job", async () => {
      // The stored calibration may be the shipped one, and then nothing would show whether it was read.
      const calibration = sceptical(readJson("calibration.json"));
      const copy = tempFolder();
      cpSync(folder, copy, { recursive: true });
      writeFiles(copy, { "calibration.json": JSON.stringify(calibration) });

      const options = { ...parse(read("config.yaml")), nli, calibration };
      for (const [job, [, request]] of Object.entries(JOBS)) {
        const result = await runCommand([job, "--config", join(copy, "config.yaml")], request);
        assert.deepEqual(result, await run(job, options), job);
        assert.notDeepEqual(result, await run(job, { nli }), `${job} gives the same without the config`);
      }
    });

    test("its translation report validates, and not with a part missing", async () => {
      const verifier = await createVerifier({ nli: false });
      const { scores, ...rest } = readJson("report.json");
      assert.deepEqual(await verifier.validateReport(read("report.json"), { task_id: rest.task_id }), { valid: true });
      await assert.rejects(verifier.validateReport(rest), { code: "invalid_input", message: /scores/ });
    });

    // tests/package/api.test.mjs proves that the snapshot is in the API, but not that nothing was struck from it.
    test("every name of its API is still in the API's snapshot", () => {
      const current = new Set(readFileSync(join(root, "tests/package/api.snapshot.txt"), "utf8").match(/.+/g));
      const released = read("api.txt").match(/.+/g);
      assert.deepEqual(
        released.filter((line) => !current.has(line)),
        [],
      );
    });
  });
}
