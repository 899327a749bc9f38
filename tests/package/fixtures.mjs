import { join } from "node:path";
import { root } from "../support/veracade.mjs";

export const MODEL_DIR = join(root, "pkg/dist/model");

export const PAIR = { premise: "Mara Quill repairs clocks in Ghent.", hypothesis: "Mara Quill works in Ghent." };

/** Tier 1 settles all of it. */
export const TIER_ONE = { source: "Zoë Müller paid €40 – “in cash”.", entities: [{ name: "Zoë Müller" }] };

/** The name is settled by Tier 1. The property is in prose, so it needs the model. */
export const TIER_TWO = {
  source: "Mara Quill has earned her living as a physician since the spring.",
  entities: [{ name: "Mara Quill", properties: { occupation: "doctor" } }],
};

export const ENTAILED = { entailment: 0.98, contradiction: 0.01, neutral: 0.01 };

export const propertyOf = (result) => result.entities[0].properties[0];
