//! What the fuzz targets share.

use serde_json::Value;
use veracade::jobs::{Context, Options};

/// Separates the fields of one input.
const SEPARATOR: char = '\0';

/// Cuts an input into `N` texts, of which the last may be empty. Bytes that are not UTF-8 become U+FFFD.
pub fn fields<const N: usize>(input: &[u8]) -> [String; N] {
    let text = String::from_utf8_lossy(input);
    let mut parts = text.splitn(N, SEPARATOR);
    std::array::from_fn(|_| parts.next().unwrap_or_default().to_owned())
}

/// The JSON in a text, or else the text as a string.
pub fn json_or_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// Runs a job at Tier 1, and gives its result unless it refused the request.
pub fn run_job(name: &str, request: &Value) -> Option<Value> {
    thread_local!(static OPTIONS: Options = Options::default());
    let result = OPTIONS.with(|options| {
        pollster::block_on(veracade::jobs::run(name, request.to_string(), &Context::tier_one(options)))
    });
    Some(serde_json::from_str(&result.ok()?).expect("a result is JSON"))
}

/// Asserts that each `{start, end, text}` in a result is that stretch of one of `texts`, in UTF-16 units.
pub fn assert_spans(result: &Value, texts: &[&str]) {
    if let (Some(start), Some(end), Some(quoted)) =
        (result["start"].as_u64(), result["end"].as_u64(), result["text"].as_str())
    {
        let holds = |text: &&str| text.encode_utf16().take(end as usize).skip(start as usize).eq(quoted.encode_utf16());
        assert!(start <= end && texts.iter().any(holds), "{result} is not a stretch of {texts:?}");
    }
    match result {
        Value::Array(items) => items.iter().for_each(|item| assert_spans(item, texts)),
        // A field's `value` is the caller's own JSON.
        Value::Object(fields) => {
            fields.iter().filter(|(key, _)| *key != "value").for_each(|(_, field)| assert_spans(field, texts))
        }
        _ => {}
    }
}
