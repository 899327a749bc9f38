//! An answer's claims and citations. Fields: an answer, two passages, the second one's id, a question.
#![no_main]

use serde_json::json;
use veracade_fuzz::{assert_spans, fields, run_job};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [answer, first, second, id, question] = fields(input);
    let passages = json!([first, { "id": id, "text": second }]);
    let request = json!({ "answer": answer, "passages": passages, "question": question });
    let Some(result) = run_job("answer", &request) else { return };
    let length = answer.encode_utf16().count() as u64;
    for claim in result["claims"].as_array().unwrap() {
        assert!(claim["start"].as_u64() < claim["end"].as_u64() && claim["end"].as_u64() <= Some(length));
        assert_spans(&claim["evidence"], &[&first, &second]);
    }
});
