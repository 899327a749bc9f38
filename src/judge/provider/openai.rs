//! Chat completions, as OpenAI, llama.cpp, Ollama, Workers AI and many others serve them.

use serde_json::{Value, json};

use super::{Answer, BEARER, Call, joined_text, tokens};
use crate::base::{Cause, JudgeTokens};
use crate::cascade::Question;
use crate::judge::failure::{Failure, Outlook};
use crate::judge::{JudgeOptions, prompt, reply};

pub(super) const ROUTE: &str = "chat/completions";

const REASONING_MODELS: [&str; 5] = ["o1", "o3", "o4", "gpt-5", "gpt-6"];
/// No server's context is smaller, so a count below this is a count of something else, such as uncached tokens.
const SMALLEST_CONTEXT: usize = 1000;

/// The parameters that this server turns down. They are learnt from its errors, once for each verifier.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    refuses_max_tokens: bool,
    refuses_temperature: bool,
    refuses_bounds: bool,
    refuses_schema: bool,
}

impl Dialect {
    /// What the model's name gives away, which saves the first refusal.
    pub fn guess(options: &JudgeOptions) -> Self {
        let reasons = options.model().is_some_and(|model| REASONING_MODELS.iter().any(|name| model.starts_with(name)));
        Self { refuses_max_tokens: reasons, refuses_temperature: reasons, refuses_bounds: false, refuses_schema: false }
    }

    /// The dialect without the parameter that `error` complains of.
    #[must_use]
    pub fn avoiding(self, error: &Value) -> Self {
        let message = error["message"].as_str().or(error.as_str()).unwrap_or_default();
        let names = |parameter: &str| error["param"] == parameter || message.contains(parameter);
        if names("max_completion_tokens") || error["param"] == "max_tokens" {
            Self { refuses_max_tokens: true, ..self }
        } else if names("temperature") {
            Self { refuses_temperature: true, ..self }
        } else if names("minItems") || names("maxItems") {
            Self { refuses_bounds: true, ..self }
        } else if names("response_format") || names("json_schema") {
            Self { refuses_schema: true, ..self }
        } else {
            self
        }
    }
}

pub(super) fn call(options: &JudgeOptions, dialect: Dialect, batch: &[&Question], cap: u32) -> Call {
    let mut body = json!({
        "messages": [{ "role": "system", "content": prompt::SYSTEM }, { "role": "user", "content": prompt::data(batch) }],
        "response_format": response_format(dialect, batch.len()),
    });
    if let Some(model) = options.model() {
        body["model"] = model.into();
    }
    body[if dialect.refuses_max_tokens { "max_completion_tokens" } else { "max_tokens" }] = cap.into();
    if !dialect.refuses_temperature {
        body["temperature"] = 0.into();
    }
    Call { default_base: "https://api.openai.com", path: format!("v1/{ROUTE}"), key_header: BEARER, headers: &[], body }
}

fn response_format(dialect: Dialect, count: usize) -> Value {
    if dialect.refuses_schema {
        return json!({ "type": "json_object" });
    }
    let mut schema = prompt::schema();
    // Small local models otherwise skip claims, or repeat them until the token cap.
    if !dialect.refuses_bounds {
        let list = &mut schema["properties"]["verdicts"];
        list["minItems"] = count.into();
        list["maxItems"] = count.into();
    }
    json!({ "type": "json_schema", "json_schema": { "name": "verdicts", "strict": true, "schema": schema } })
}

pub(super) fn read(options: &JudgeOptions, body: &Value, batch: &[&Question]) -> Answer {
    let choice = &body["choices"][0];
    let tokens = tokens(&body["usage"], &["prompt_tokens"], &["completion_tokens"]);
    let refused = choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty());
    let rulings = match choice["finish_reason"].as_str() {
        _ if refused => Err(Failure::stopped(Some("refusal"))),
        _ if options.is_self_hosted() && tokens.is_some_and(|read| was_truncated(read, batch)) => Err(Failure::new(
            Cause::TooLarge,
            Outlook::Batch,
            "the judge's server dropped part of the prompt (enlarge its context or lower judge.max_batch_bytes)",
        )),
        Some("stop" | "eos") => reply::from_text(&content(&choice["message"]["content"]), batch.len()),
        Some("length") => Err(Failure::cut_off()),
        cause => Err(Failure::stopped(cause)),
    };
    Answer { rulings, tokens }
}

/// Most servers give a string, some a list of parts, and Workers AI the parsed object.
fn content(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(_) => joined_text(content, |part| part["type"] == "text"),
        parsed => parsed.to_string(),
    }
}

/// Ollama cuts a prompt to its context without an error. Every word is at least one token, so reading fewer shows it.
fn was_truncated(read: JudgeTokens, batch: &[&Question]) -> bool {
    let words = prompt::SYSTEM.split_whitespace().count() + prompt::data(batch).split_whitespace().count();
    (SMALLEST_CONTEXT..words).contains(&(read.input as usize))
}
