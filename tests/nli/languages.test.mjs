// A model is asked only about the languages that it declares. No multilingual model is small enough to test with.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/server.mjs";
import { createVerifier, runCli, tempFolder } from "../support/veracade.mjs";
import { tinyModel } from "./tiny-model.mjs";

const SOURCE =
  "Die Fähre verlässt den Hafen am frühen Morgen und kehrt noch vor dem Mittag zurück. Sie gehört der Reederei Nordwind, die in Kiel sitzt.";
const CLAIM = "Die Fähre fährt schon früh am Morgen aus dem Hafen.";
const SURE = { entailment: 0.98, contradiction: 0.01, neutral: 0.01 };
const UNSURE = { entailment: 0.1, contradiction: 0.1, neutral: 0.8 };

const JOBS = {
  verifyClaims: { source: SOURCE, claims: [CLAIM] },
  verifyAnswer: { question: "Wann fährt die Fähre?", answer: CLAIM, passages: [{ id: "1", text: SOURCE }] },
  verifyEntities: {
    source: SOURCE,
    entities: [{ name: "Nordwind", type: "Organization", properties: { sitz: "Kiel" } }],
  },
  verifyExtraction: { source: SOURCE, data: { fahrplan: "fährt morgens und ist mittags wieder da" } },
  verifyTranslation: {
    source_text: CLAIM,
    hypothesis_text: "The ferry leaves the harbour early in the morning.",
    back_translation: "Die Fähre verlässt den Hafen früh am Morgen.",
  },
};

async function run(job, request, nli) {
  const verifier = await createVerifier({ nli, threads: 0 });
  const result = await verifier[job](request);
  verifier.dispose();
  return { result, text: JSON.stringify(result), calls: (result.usage ?? result.notes.usage).nli_calls };
}

for (const [job, request] of Object.entries(JOBS)) {
  test(`${job} asks the model about German only if it declares German`, async () => {
    const predict = () => SURE;
    for (const [languages, reason] of [
      [undefined, /the model reads English only/],
      [["en", "fr"], /the model reads en, fr only/],
    ]) {
      const { text, calls } = await run(job, request, { predict, languages });
      assert.match(text, reason);
      assert.equal(calls, 0);
    }
    for (const languages of [["de-AT"], ["*"]]) {
      const { text, calls } = await run(job, request, { predict, languages });
      assert.doesNotMatch(text, /the model reads (English|\w+,)/);
      assert.ok(calls > 0);
    }
  });
}

test("a model that does not declare English is not asked about it", async () => {
  const request = { source: "The ferry leaves the harbour at dawn.", claims: ["The ferry sails in the morning."] };
  assert.match((await run("verifyClaims", request, { predict: () => SURE, languages: ["de"] })).text, /reads de only/);
});

test("across languages the model may support a claim, but not one with another figure", async () => {
  const long = `Das Wetter ist heute gut. Niemand wartet dort. Es gibt auch ein Café. ${SOURCE}`;
  const claims = ["The ferry leaves the harbour and comes back.", "The ferry has room for 120 of the passengers."];
  const statuses = async (source, predict) =>
    (await run("verifyClaims", { source, claims }, { predict, languages: ["*"] })).result.claims;
  for (const source of [SOURCE, long]) {
    const [plain, figure] = await statuses(source, ({ premise }) => (premise.includes("Mittag") ? SURE : UNSURE));
    assert.deepEqual([plain.status, plain.tier], ["supported", 2]);
    // A short source is read whole, and then each of its sentences is evidence.
    assert.match(plain.evidence.map(({ text }) => text).join(" "), /Mittag/);
    assert.notEqual(figure.status, "supported");
    assert.equal((await statuses(source, () => UNSURE))[0].status, "uncertain");
  }
});

test("a service is sent the languages that the option declares", async (t) => {
  const service = await serve((_, response) => response.end(JSON.stringify(SURE)));
  t.after(service.close);
  const { result } = await run("verifyClaims", JOBS.verifyClaims, { url: service.url, languages: ["de"] });
  assert.deepEqual([result.claims[0].tier, service.requests], [2, ["/predict"]]);
});

test("a pack declares its own languages, and the flag overrides them", async () => {
  const model = tempFolder();
  const files = tinyModel({ config: { max_position_embeddings: 512 } });
  await runCli(["model", "pack", tempFolder(files), "--out", model, "--languages", "de"]);
  const check = async (...flags) => {
    const input = JSON.stringify(JOBS.verifyClaims);
    return (await runCli(["claims", "-", "--format", "json", "--model", model, ...flags], { input })).stdout;
  };
  assert.equal(JSON.parse(await check()).usage.nli_calls, 1);
  assert.equal(JSON.parse(await check("--jobs", "2")).usage.nli_calls, 1);
  assert.match(await check("--model-languages", "fr,it"), /the model reads fr, it only/);
});

test("languages that are not tags are refused", async () => {
  for (const languages of ["de", [], ["German"]]) {
    await assert.rejects(createVerifier({ nli: { languages } }), {
      code: "invalid_option",
      message: /^nli\.languages/,
    });
  }
});
