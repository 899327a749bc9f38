import assert from "node:assert/strict";
import { after, it } from "node:test";
import { startProvider } from "../support/provider.mjs";
import { runCli, tempFolder } from "../support/veracade.mjs";
import { REQUEST } from "./setup.mjs";

const server = await startProvider("openai");
after(server.close);
const { url } = server.judge;
const cwd = tempFolder({
  "judge.yaml": `judge:\n  provider: openai\n  url: ${url}\n  model: from-config\n  api_key: config-key\n`,
});

/** The exit code, and the model and key of the request that the judge got, if any. */
async function run(args, env = {}) {
  server.requests.length = 0;
  const options = { cwd, input: JSON.stringify(REQUEST), env: { OPENAI_API_KEY: "ambient-key", ...env } };
  const { status } = await runCli(["claims", "-", "--no-nli", ...args], options);
  return [status, ...server.requests.flatMap(({ body, headers }) => [body.model, headers.authorization])];
}

it("flags come before the environment, and the environment before the config", async () => {
  const config = ["--config", "judge.yaml"];
  const env = { VERACADE_JUDGE_MODEL: "from-env", VERACADE_JUDGE_API_KEY: "env-key" };
  assert.deepEqual(await run(config), [0, "from-config", "Bearer config-key"]);
  assert.deepEqual(await run(config, env), [0, "from-env", "Bearer env-key"]);
  assert.deepEqual(await run([...config, "--judge-model", "m", "--judge-key", "k"], env), [0, "m", "Bearer k"]);
  assert.deepEqual(await run([...config, "--judge", "off"]), [1]);
});

it("a key in the environment turns nothing on, but serves a judge that is named", async () => {
  assert.deepEqual(await run([], { VERACADE_JUDGE_URL: url, VERACADE_JUDGE_API_KEY: "env-key" }), [1]);
  assert.deepEqual(await run([], { VERACADE_JUDGE_URL: url, VERACADE_JUDGE: "openai" }), [
    0,
    undefined,
    "Bearer ambient-key",
  ]);
});

it("one provider's key does not follow the judge to another", async (t) => {
  const other = await startProvider("anthropic");
  t.after(other.close);
  await run(["--config", "judge.yaml", "--judge", "anthropic", "--judge-url", other.judge.url], {
    ANTHROPIC_API_KEY: "",
  });
  assert.doesNotMatch(JSON.stringify(other.requests[0]), /config-key|ambient-key|from-config/);
});

it("a judge with no key, or settings with no judge, is a usage error", async () => {
  // With no input there is nothing to send, whatever the flags.
  const complaint = async (args) =>
    (await runCli(["claims", "-", ...args], { input: "{}", env: { ANTHROPIC_API_KEY: "" } })).stderr;
  assert.match(await complaint(["--judge", "anthropic"]), /set ANTHROPIC_API_KEY/);
  assert.match(await complaint(["--judge-url", url]), /need --judge/);
});
