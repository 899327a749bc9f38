//! Google's `generateContent`.

use serde_json::{Value, json};

use super::{Answer, Call, joined_text, tokens};
use crate::cascade::Question;
use crate::judge::failure::Failure;
use crate::judge::{JudgeOptions, prompt, reply};

pub(super) fn call(options: &JudgeOptions, batch: &[&Question], cap: u32) -> Call {
    let model = options.model().unwrap_or_default().trim_start_matches("models/");
    Call {
        default_base: "https://generativelanguage.googleapis.com",
        path: format!("v1beta/models/{model}:generateContent"),
        key_header: ("x-goog-api-key", ""),
        headers: &[],
        body: json!({
            "systemInstruction": { "parts": [{ "text": prompt::SYSTEM }] },
            "contents": [{ "role": "user", "parts": [{ "text": prompt::data(batch) }] }],
            "generationConfig": {
                "responseMimeType": "application/json",
                "responseJsonSchema": prompt::schema(),
                "maxOutputTokens": cap,
            },
        }),
    }
}

pub(super) fn read(body: &Value, count: usize) -> Answer {
    let candidate = &body["candidates"][0];
    let rulings = match candidate["finishReason"].as_str() {
        Some("STOP") => {
            reply::from_text(&joined_text(&candidate["content"]["parts"], |part| part["thought"] != true), count)
        }
        Some("MAX_TOKENS") => Err(Failure::cut_off()),
        cause => Err(Failure::stopped(cause.or(body["promptFeedback"]["blockReason"].as_str()))),
    };
    let tokens = tokens(&body["usageMetadata"], &["promptTokenCount"], &["candidatesTokenCount", "thoughtsTokenCount"]);
    Answer { rulings, tokens }
}
