// One claim that Tier 1 settles and two that it cannot, checked against a loopback provider.

import { startProvider } from "../support/provider.mjs";
import { createVerifier } from "../support/veracade.mjs";

export const QUOTED = "The harbour bridge opened to traffic in 1932.";
export const REQUEST = {
  source: `${QUOTED} Its builders finished the arch ahead of schedule.`,
  claims: [QUOTED, "The builders completed the arch early.", "Vehicles first crossed the harbour bridge in 1932."],
};

/** A verifier with no Tier 2, so that doubts go straight to the judge. */
export async function withJudge(t, provider, respond, settings = {}, options = {}) {
  const server = await startProvider(provider, respond);
  t.after(server.close);
  const judge = { ...server.judge, max_retry_delay_ms: 1500, ...settings };
  return { server, verifier: await createVerifier({ nli: false, judge, ...options }) };
}

/** A claim that no model has read is unchecked; one with a verdict that cannot be trusted is uncertain. */
export const OPEN = /^(unchecked|uncertain)$/;

export const outcomes = ({ claims }) => claims.map(({ status, tier }) => `${status} ${tier}`);
export const ALL_SUPPORTED = ["supported 1", "supported 3", "supported 3"];
