import { TRANSLATION_EXAMPLES } from "../examples/translation.js";
import { defineJob } from "../job.js";
import { reviewTranslation } from "../review.js";

export const translation = defineJob({
  id: "translation",
  title: "Translation",
  blurb: "Numbers, dates, names, terms and placeholders.",
  method: "verifyTranslation",
  inputs: [
    { name: "source_lang", label: "From", placeholder: "Detected", look: "short", isOptional: true },
    { name: "target_lang", label: "Into", placeholder: "Detected", look: "short", isOptional: true },
    { name: "source_text", label: "Source", language: "source_lang" },
    { name: "hypothesis_text", label: "Translation", language: "target_lang" },
    { name: "glossary", label: "Glossary (optional)", look: "code", isJson: true, isOptional: true, isSetting: true },
  ],
  examples: TRANSLATION_EXAMPLES,
  defaults: { task_id: "demo" },
  review: reviewTranslation,
});
