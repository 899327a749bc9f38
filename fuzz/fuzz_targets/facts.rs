//! Statements about a record. Fields: a text, the record as JSON.
#![no_main]

use serde_json::json;
use veracade_fuzz::{assert_spans, fields, json_or_text, run_job};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [text, record] = fields(input);
    if let Some(result) = run_job("facts", &json!({ "text": text, "record": json_or_text(&record) })) {
        for list in ["findings", "checked", "unchecked"] {
            assert_spans(&result[list], &[&text]);
        }
    }
});
