import { ENTITIES_EXAMPLES } from "../examples/entities.js";
import { defineJob } from "../job.js";
import { reviewEntities } from "../review.js";

export const entities = defineJob({
  id: "entities",
  title: "Entities",
  blurb: "Names and properties that a model extracted.",
  method: "verifyEntities",
  inputs: [
    { name: "source", label: "Source" },
    { name: "entities", label: "Extracted entities", look: "code", isJson: true },
  ],
  examples: ENTITIES_EXAMPLES,
  review: reviewEntities,
});
