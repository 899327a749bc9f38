// The real promptfoo CLI, with a provider that echoes its prompt.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { pathToFileURL } from "node:url";
import { ensurePackages, exec } from "../../scripts/build/support.mjs";
import { root, runProgram } from "../support/veracade.mjs";
import { workerProject } from "../support/workerd.mjs";
import { OPENS, passages, TICKETS, WRONG_PRICE } from "./evidence.mjs";

const installed = join(root, "tests/integrations/promptfoo");
const OFFLINE = { PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_DISABLE_UPDATE: "1", PROMPTFOO_DISABLE_SHARING: "1" };

/** promptfoo needs Node 22. The `node` package's install script fetches it. */
function newerNode() {
  const node = join(installed, "node_modules/node/bin/node");
  if (!existsSync(node))
    exec(process.execPath, ["installArchSpecificPackage.js"], { cwd: join(installed, "node_modules/node") });
  return node;
}

/** An assertion that throws gives an error in place of a grade. */
const gradeOf = ({ gradingResult, success, score, error }) => gradingResult ?? { pass: success, score, reason: error };

it("promptfoo gets pass, score and reason from the assertions", async () => {
  ensurePackages(installed);
  const test = (output, name, config = {}, vars = { context: passages[0].text }) => ({
    vars: { output, ...vars },
    assert: [{ type: "javascript", value: `package:veracade/promptfoo:${name}`, config }],
  });
  const tests = [
    test("The guided tours are led by Dr. Okafor.", "grounded"),
    test(`${OPENS} ${WRONG_PRICE}`, "grounded"),
    test('{"total": 45, "tax": 7}', "extracted", { context_var: "invoice" }, { invoice: "Total: $45.00\nTax: $5.00" }),
    test(TICKETS, "grounded", {}, {}),
  ];
  const cwd = workerProject({
    "promptfooconfig.json": JSON.stringify({ prompts: ["{{output}}"], providers: ["echo"], tests }),
  });
  const cli = join(installed, "node_modules/.bin/promptfoo");
  const NODE_OPTIONS = `--import ${pathToFileURL(join(installed, "offline.mjs"))}`;
  const env = { ...OFFLINE, NODE_OPTIONS, PROMPTFOO_CONFIG_DIR: join(cwd, "state") };
  const run = await runProgram(newerNode(), [cli, "eval", "--no-cache", "--output", "results.json"], { cwd, env });
  assert.ok(existsSync(join(cwd, "results.json")), run.stdout + run.stderr);

  const { results } = JSON.parse(readFileSync(join(cwd, "results.json"), "utf8")).results;
  const grades = results.sort((a, b) => a.testIdx - b.testIdx).map(gradeOf);
  assert.deepEqual(
    grades.map(({ pass, score }) => [pass, score]),
    [
      [true, 1],
      [false, 0.5],
      [false, 0.5],
      [false, 0],
    ],
  );
  assert.match(grades[1].reason, /1 of 2 supported\n"Tickets cost \$21/);
  assert.match(grades[2].reason, /\/tax: /);
  assert.match(grades[3].reason, /no "context" variable/);
});
