import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { KEY } from "../support/provider.mjs";
import { FAILURES } from "./failures.mjs";
import { OPEN, outcomes, REQUEST, withJudge } from "./setup.mjs";

const LONG_ENOUGH_MS = 1000;
/** The field that goes with a reason. A verdict that came and was not believed is no failure of the judge. */
const CAUSES = [
  [/claimed support/, undefined],
  [/timed out/, "timeout"],
  [/refused the key/, "unauthorised"],
  [/retired|redirects/, "not_found"],
  [/quota/, "quota"],
  [/rate limit/, "rate_limited"],
  [/too large for/, "too_large"],
  [/cut off/, "cut_off"],
  [/unavailable|could not be reached/, "unavailable"],
  [/refused the request|blocked the text|no answer \((?!its reply)/, "refused"],
  [/./, "bad_reply"],
];

for (const [provider, failures] of Object.entries(FAILURES)) {
  describe(`when ${provider} fails, Tier 1 is kept, the rest stays open and the key stays secret`, () => {
    for (const [name, respond, reason, requests = 1] of failures) {
      it(name, async (t) => {
        const timeout = reason.test("timed out") ? { timeout_ms: LONG_ENOUGH_MS } : {};
        const { server, verifier } = await withJudge(t, provider, respond, { max_retry_delay_ms: 20, ...timeout });
        const result = await verifier.verifyClaims(REQUEST);

        assert.equal(outcomes(result)[0], "supported 1");
        for (const claim of result.claims.slice(1)) {
          assert.match(claim.status, OPEN);
          assert.match(claim.reason, reason);
        }
        assert.equal(result.passed, false);
        assert.equal(result.usage.judge_failure, CAUSES.find(([words]) => words.test(result.claims[1].reason))[1]);
        assert.equal(server.requests.length, requests);
        assert.ok(!JSON.stringify(result).includes(KEY.slice(0, 12)));
      });
    }
  });
}
