import { formatJson } from "../json.js";

export const TRANSLATION_EXAMPLES = {
  "An app's reminder, into German": {
    source_lang: "en",
    target_lang: "de",
    source_text: "Hello {name}, your invoice for €1,250.50 is due on 3 March. Late payment costs 2% extra.",
    hypothesis_text: "Hallo {Name}, Ihre Faktura über 1.250,50 € ist am 3. Mai fällig. Verzug kostet 2 % extra.",
    glossary: formatJson([{ source: "invoice", target: "Rechnung" }]),
  },
  "An app's plural, into Polish": {
    source_lang: "en",
    target_lang: "pl",
    source_text: "{count, plural, one {# file} other {# files}} will be deleted after <b>30 days</b>.",
    hypothesis_text: "Po <b>60 dniach</b> usuniemy {count, plural, one {# plik} other {# plików}}.",
  },
  "A release note, into Japanese": {
    source_lang: "en",
    target_lang: "ja",
    source_text: "You can now export up to 50,000 rows. Run `sync --all` once after you update.",
    hypothesis_text: "最大50万行までエクスポートできるようになりました。更新後に `sync --all` を一度実行してください。",
  },
};
