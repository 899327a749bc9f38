//! Placeholders, markup and glossaries. Fields: a source, its translation, the language of each, a term in each.
#![no_main]

use serde_json::json;
use veracade_fuzz::{fields, run_job};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [source, target, source_lang, target_lang, term, rendering] =
        fields(input).map(|field| Some(field).filter(|text| !text.is_empty()));
    let request = json!({
        "source_text": source,
        "hypothesis_text": target,
        "source_lang": source_lang,
        "target_lang": target_lang,
        "glossary": term.map(|term| json!([{ "source": term, "target": rendering }])),
        "style": "formal",
    });
    if let Some(report) = run_job("translation", &request) {
        assert!(run_job("report_validation", &json!({ "report": report })).is_some(), "{report} is malformed");
    }
});
