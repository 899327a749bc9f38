//! A document's sentences, structure, names and assertions, and the jobs on them. Fields: a source, a name, data.
#![no_main]

use serde_json::json;
use veracade::document::{Document, names};
use veracade::guard::{self, Claim, Focus};
use veracade::text::sentences;
use veracade_fuzz::{assert_spans, fields, json_or_text, run_job};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [source, name, data] = fields(input);
    let spans = sentences(&source);
    assert!(spans.is_sorted_by(|one, next| one.end <= next.start));
    assert!(spans.iter().all(|span| !span.of(&source).is_empty()));

    let document = Document::plain(&source);
    for passage in 0..document.passages().len() {
        document.wording(passage);
        document.values(passage);
        document.passage_evidence(passage);
        guard::objection(&document, Focus::Passage(passage), &Claim::new(&name));
    }
    if let Some(found) = names::locate(&document, &name) {
        guard::objection(&document, Focus::Words(found.closest), &Claim::new(&name));
    }

    let value = json_or_text(&data);
    let properties = if value.is_object() { value.clone() } else { json!({ "total": value }) };
    for (job, request) in [
        ("entities", json!({ "source": source, "entities": [{ "name": name, "properties": properties }] })),
        ("extraction", json!({ "source": source, "data": value })),
    ] {
        if let Some(result) = run_job(job, &request) {
            assert_spans(&result, &[&source]);
        }
    }
});
