import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier, runCli, VeracadeError } from "../support/veracade.mjs";
import { forAll, Random } from "./random.mjs";
import { METHODS, roughRequest } from "./requests.mjs";

const SYNTAX =
  `| \n \n\n \t " ' [ ] ( ) { } {{ <td> </ <!-- &# ~~ ** \`\`\` : # - --> % $ . , / 0 1e999 ${"9".repeat(40)} [^`.split(
    " ",
  );
const ODD_VALUES = [
  null,
  undefined,
  true,
  0,
  -1,
  1e308,
  5e-324,
  2 ** 53,
  "",
  " ",
  "\ud800",
  [],
  [[]],
  [null],
  {},
  { "": {} },
];
const CONTROLS = ["\x1b[2J", "\x1b]0;x\x07", "\b", "\r", "\x7f", "\u009b", "\u202e", "\u2066"];

/** Replaces, cuts or repeats some parts of a request. */
function damage(random, value) {
  if (random.below(12) === 0) return random.pick(ODD_VALUES);
  if (typeof value === "string") return random.below(6) ? value : value.slice(random.below(value.length)).repeat(2);
  if (Array.isArray(value)) return value.map((item) => damage(random, item));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, damage(random, field)]));
}

/** A model and a judge that doubt everything, so that a call goes through every tier. `onWait` runs in each. */
function doubtingVerifier(onWait = () => {}) {
  const predict = async () => {
    onWait();
    return { entailment: 0.5, contradiction: 0.1, neutral: 0.4 };
  };
  const provider = async ({ claims }) => {
    onWait();
    return claims.map(({ id, evidence }) => ({ id, verdict: "supported", quote: evidence[0] }));
  };
  return createVerifier({ nli: { predict }, judge: { provider, cache_size: 0 } });
}

for (const method of METHODS) {
  test(`${method} answers or refuses a damaged request, and is then as new`, async () => {
    const verifier = await doubtingVerifier();
    const sound = roughRequest(new Random(0), method);
    const expected = await verifier[method](sound);
    const outcomes = new Set();
    await forAll(
      80,
      (random) => damage(random, roughRequest(random, method, SYNTAX)),
      async (request) => {
        const error = await verifier[method](request).then(
          () => undefined,
          (thrown) => thrown,
        );
        assert.ok(!error || (error instanceof VeracadeError && error.code === "invalid_input"), error);
        outcomes.add(error ? "refused" : "answered");
      },
    );
    assert.equal(outcomes.size, 2);
    assert.deepEqual(await verifier[method](sound), expected);
  });

  const command = method.replace("verify", "").toLowerCase();
  test(`veracade ${command} prints no control character of its input`, async () => {
    const random = new Random(1);
    const input = random.list(12, 12, () => JSON.stringify(roughRequest(random, method, CONTROLS))).join("\n");
    const { stdout, stderr } = await runCli([command, "--jsonl", "--no-nli", "--format", "text"], { input });
    assert.match(stdout, /Ines|Kwame|Priya|Olga|\$\d{3}/);
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202a-\u202e\u2066-\u2069]/u);
  });
}

test("an abort at any point leaves the verifier giving the same result", async () => {
  let onWait = () => {};
  let aborted = 0;
  const verifier = await doubtingVerifier(() => onWait());
  const generate = (random) => {
    const method = random.pick(METHODS);
    return { method, request: roughRequest(random, method), steps: random.below(8) };
  };
  await forAll(60, generate, async ({ method, request, steps }) => {
    const expected = await verifier[method](request);
    const controller = new AbortController();
    onWait = () => steps-- === 0 && controller.abort();
    await verifier[method](request, { signal: controller.signal, onProgress: onWait }).catch((error) => {
      assert.equal(error.code, "aborted");
      aborted++;
    });
    assert.deepEqual(await verifier[method](request), expected);
  });
  assert.ok(aborted > 0);
});

test("calls that are refused or aborted leave no memory behind", async () => {
  let controller;
  const verifier = await doubtingVerifier(() => controller.abort());
  const source = `Ines Barreto has long worked as a physician.${" ".repeat(100_000)}`;
  const round = async () => {
    controller = new AbortController();
    const entities = [{ name: "Ines Barreto", properties: { occupation: "doctor" } }];
    await assert.rejects(verifier.verifyEntities({ source, entities }, controller), { code: "aborted" });
    await assert.rejects(verifier.verifyEntities({ source, entities: 1 }), { code: "invalid_input" });
  };
  for (let count = 0; count < 5; count++) await round();
  const settled = verifier.memoryBytes;
  for (let count = 0; count < 20; count++) await round();
  assert.ok(verifier.memoryBytes - settled < 5 * source.length);
});
