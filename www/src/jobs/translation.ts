import { defineJob } from "../job.js";
import { formatJson } from "../json.js";
import { reportOutcome } from "./report.js";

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
  examples: {
    "An app's message, into German": {
      source_lang: "en",
      target_lang: "de",
      source_text: "Hello {name}, your invoice for €1,250.50 is due on 3 March. Late payment costs 2% extra.",
      hypothesis_text: "Hallo {Name}, Ihre Faktura über 1.250,50 € ist am 3. Mai fällig. Verzug kostet 2 % extra.",
      glossary: formatJson([{ source: "invoice", target: "Rechnung" }]),
    },
    "A news line, into Chinese": {
      source_lang: "en",
      target_lang: "zh",
      source_text: "The bridge cost $350 million and carries 40,000 cars a day.",
      hypothesis_text: "这座桥耗资35亿美元，每天通行4万辆汽车。",
    },
  },
  defaults: { task_id: "demo" },
  outcome: (report) => reportOutcome(report, "source_text", "hypothesis_text"),
});
