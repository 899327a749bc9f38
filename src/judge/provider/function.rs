//! The caller's own function as the judge.

use serde_json::{Value, json};

use super::{Answer, tokens};
use crate::cascade::Question;
use crate::judge::{JudgeOptions, cap, prompt, reply};

/// The batch twice over: as a ready prompt for any model, and as plain claims for anything else.
pub fn argument(options: &JudgeOptions, batch: &[&Question]) -> Value {
    let claim = |(question, id): (&&Question, usize)| {
        let mut claim = json!({ "id": id, "claim": question.claim, "evidence": question.evidence });
        if !question.context.is_empty() {
            claim["context"] = json!(question.context);
        }
        claim
    };
    json!({
        "system": prompt::SYSTEM,
        "prompt": prompt::data(batch),
        "schema": prompt::schema(),
        "max_output_tokens": cap::highest(options),
        "claims": Value::from_iter(batch.iter().zip(1..).map(claim)),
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
