import { FACTS_EXAMPLES } from "../examples/facts.js";
import { defineJob } from "../job.js";
import { reviewFacts } from "../review.js";

export const facts = defineJob({
  id: "facts",
  title: "Facts",
  blurb: "Text generated from a database record.",
  method: "verifyFacts",
  inputs: [
    { name: "record", label: "Record", look: "code", isJson: true },
    { name: "text", label: "Generated text", unless: ["signal", "claimed"] },
  ],
  examples: FACTS_EXAMPLES,
  review: reviewFacts,
});
