//! The caller's own function as the judge.

use serde_json::{Value, json};

use super::{Answer, tokens};
use crate::cascade::Question;
use crate::judge::{JudgeOptions, cap, prompt, reply};

/// The batch twice over: as a ready prompt for any model, and as plain claims for anything else.
pub fn argument(options: &JudgeOptions, batch: &[&Question]) -> Value {
    let claims: Vec<Value> = (batch.iter().enumerate())
        .map(|(index, question)| {
            let mut claim = json!({ "id": index + 1, "claim": question.claim, "evidence": question.evidence });
            if !question.context.is_empty() {
                claim["context"] = json!(question.context);
            }
            claim
        })
        .collect();
    json!({
        "system": prompt::SYSTEM,
        "prompt": prompt::data(batch),
        "schema": prompt::schema(),
        "max_output_tokens": cap::highest(options),
        "claims": claims,
    })
}

/// Reads a model's text, `{text, usage}`, `{verdicts, usage}` or a list of verdicts.
pub fn read(returned: &Value, count: usize) -> Answer {
    let rulings = match returned.as_str().or(returned["text"].as_str()) {
        Some(text) => reply::from_text(text, count),
        None => reply::from_json(returned, count),
    };
    Answer { rulings, tokens: tokens(&returned["usage"], &["input"], &["output"]) }
}
