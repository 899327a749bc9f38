import { EXTRACTION_EXAMPLES } from "../examples/extraction.js";
import { defineJob } from "../job.js";
import { reviewExtraction } from "../review.js";

export const extraction = defineJob({
  id: "extraction",
  title: "Extraction",
  blurb: "Nested JSON read from an invoice, contract or form.",
  method: "verifyExtraction",
  inputs: [
    { name: "source", label: "Source", look: "code" },
    { name: "data", label: "Extracted data", look: "code", isJson: true },
  ],
  examples: EXTRACTION_EXAMPLES,
  review: reviewExtraction,
});
