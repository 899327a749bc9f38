import { defineJob } from "../job.js";
import { formatJson, parseJson } from "../json.js";
import { reportOutcome } from "./report.js";

export const translation = defineJob({
  id: "translation",
  title: "Translation",
  blurb: "Numbers, dates, names, terms and placeholders.",
  method: "verifyTranslation",
  inputs: [
    { name: "source_lang", label: "From (empty to detect)", look: "short" },
    { name: "target_lang", label: "Into (empty to detect)", look: "short" },
    { name: "source_text", label: "Source" },
    { name: "hypothesis_text", label: "Translation" },
    { name: "glossary", label: "Glossary", look: "code" },
  ],
  examples: {
    "English into German": {
      source_lang: "en",
      target_lang: "de",
      source_text: "Hello {name}, your invoice for €1,250.50 is due on 3 March. Late payment costs 2% extra.",
      hypothesis_text: "Hallo {Name}, Ihre Faktura über 1.250,50 € ist am 3. Mai fällig. Verzug kostet 2 % extra.",
      glossary: formatJson([{ source: "invoice", target: "Rechnung" }]),
    },
    "English into Chinese": {
      source_lang: "en",
      target_lang: "zh",
      source_text: "The bridge cost $350 million and carries 40,000 cars a day.",
      hypothesis_text: "这座桥耗资35亿美元，每天通行4万辆汽车。",
      glossary: "",
    },
  },
  request: (texts) => ({
    task_id: "demo",
    source_text: texts.source_text,
    hypothesis_text: texts.hypothesis_text,
    source_lang: texts.source_lang.trim() || undefined,
    target_lang: texts.target_lang.trim() || undefined,
    glossary: texts.glossary.trim() ? parseJson<[]>("Glossary", texts.glossary) : undefined,
  }),
  outcome: (report) => reportOutcome(report, "source_text", "hypothesis_text"),
});
