//! SRT and WebVTT. Fields: subtitles, their source as cues or a transcript, the language of each.
#![no_main]

use serde_json::json;
use veracade_fuzz::{fields, run_job};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [subtitles, source, lang, source_lang] = fields(input).map(|field| Some(field).filter(|text| !text.is_empty()));
    let kind = if source.as_ref().is_some_and(|text| text.contains("-->")) { "source_subtitles" } else { "transcript" };
    let request = json!({ "subtitles": subtitles, kind: source, "lang": lang, "source_lang": source_lang });
    if let Some(report) = run_job("subtitles", &request) {
        assert!(run_job("report_validation", &json!({ "report": report })).is_some(), "{report} is malformed");
    }
});
