//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Answer, Call, joined_text, tokens};
use crate::cascade::Question;
use crate::judge::failure::Failure;
use crate::judge::{JudgeOptions, prompt, reply};

pub(super) fn call(options: &JudgeOptions, batch: &[&Question], cap: u32) -> Call {
    Call {
        default_base: "https://api.anthropic.com",
        path: "v1/messages".to_owned(),
        key_header: ("x-api-key", ""),
        // This version has no temperature. The second header only matters in a browser.
        headers: &[("anthropic-version", "2026-10-21"), ("anthropic-dangerous-direct-browser-access", "true")],
        body: json!({
            "model": options.model(),
            "max_tokens": cap,
            "system": prompt::SYSTEM,
            "messages": [{ "role": "user", "content": prompt::data(batch) }],
            "output_config": { "format": { "type": "json_schema", "schema": prompt::schema() } },
        }),
    }
}

pub(super) fn read(body: &Value, count: usize) -> Answer {
    let rulings = match body["stop_reason"].as_str() {
        Some("end_turn") => reply::from_text(&joined_text(&body["content"], |block| block["type"] == "text"), count),
        Some("max_tokens") => Err(Failure::cut_off()),
        cause => Err(Failure::stopped(cause)),
    };
    let input = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
    Answer { rulings, tokens: tokens(&body["usage"], &input, &["output_tokens"]) }
}
