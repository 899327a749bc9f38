//! Each provider's request and reply shapes.

mod anthropic;
pub mod function;
mod gemini;
mod openai;
mod veracade;

use serde_json::Value;

pub use openai::Dialect;

use super::failure::Failure;
use super::options::{JudgeOptions, Provider};
use super::reply::Rulings;
use super::transport::HttpRequest;
use crate::base::JudgeTokens;
use crate::cascade::Question;

/// A reply that the provider completed and billed, whether or not it holds verdicts.
pub struct Answer {
    /// The verdicts, or why the reply has none.
    pub rulings: Result<Rulings, Failure>,
    /// The bill, where the provider gave one.
    pub tokens: Option<JudgeTokens>,
}

/// What differs between providers' requests.
struct Call {
    default_base: &'static str,
    path: String,
    key_header: (&'static str, &'static str),
    headers: &'static [(&'static str, &'static str)],
    body: Value,
}

const BEARER: (&str, &str) = ("authorization", "Bearer ");

/// The HTTP request for one batch, whose reply may take `cap` tokens.
pub fn request(options: &JudgeOptions, dialect: Dialect, batch: &[&Question], cap: u32) -> HttpRequest {
    let call = match options.provider {
        Provider::Gemini => gemini::call(options, batch, cap),
        Provider::Openai => openai::call(options, dialect, batch, cap),
        Provider::Anthropic => anthropic::call(options, batch, cap),
        Provider::Veracade | Provider::Function => veracade::call(batch),
    };
    let (key_name, key_prefix) = call.key_header;
    let key = options.key().map(|key| (key_name.to_owned(), format!("{key_prefix}{key}")));
    let fixed = call.headers.iter().copied().chain([("content-type", "application/json")]);
    let others = fixed.chain(options.extra_headers()).map(|(name, value)| (name.to_owned(), value.to_owned()));
    HttpRequest {
        url: address(options.url().unwrap_or(call.default_base), &call.path),
        headers: key.into_iter().chain(others).collect(),
        body: call.body.to_string(),
    }
}

/// Reads the body of a successful reply.
pub fn read(options: &JudgeOptions, body: &Value, batch: &[&Question]) -> Answer {
    match options.provider {
        Provider::Gemini => gemini::read(body, batch.len()),
        Provider::Openai => openai::read(options, body, batch),
        Provider::Anthropic => anthropic::read(body, batch.len()),
        Provider::Veracade | Provider::Function => veracade::read(body, batch.len()),
    }
}

/// Completes `base` with the API's `path`, which starts with its version. People give a bare host, a base with its own
/// version or prefix, or the whole address, and sometimes a query.
fn address(base: &str, path: &str) -> String {
    let (base, query) = base.split_at(base.find('?').unwrap_or(base.len()));
    let base = base.trim_end_matches('/');
    let (_, route) = path.split_once('/').unwrap_or_default();
    let own_path = if base.starts_with('/') { base } else { base.splitn(4, '/').nth(3).unwrap_or_default() };
    let last_segment = own_path.rsplit('/').next().unwrap_or_default();
    let has_version = last_segment.strip_prefix('v').is_some_and(|rest| rest.starts_with(char::is_numeric));
    // Gateways and Azure put chat completions under prefixes with no version.
    let is_chat_base = route == openai::ROUTE && !own_path.is_empty();
    if base.ends_with(path) || (is_chat_base && base.ends_with(route)) {
        format!("{base}{query}")
    } else if has_version || is_chat_base {
        format!("{base}/{route}{query}")
    } else {
        format!("{base}/{path}{query}")
    }
}

/// Joins the text of the parts that `is_answer` picks.
fn joined_text(parts: &Value, is_answer: fn(&Value) -> bool) -> String {
    let answers = parts.as_array().into_iter().flatten().filter(|part| is_answer(part));
    answers.filter_map(|part| part["text"].as_str()).collect()
}

/// Sums a usage object's input and output fields, if it has any.
fn tokens(usage: &Value, input: &[&str], output: &[&str]) -> Option<JudgeTokens> {
    let sum = |fields: &[&str]| {
        let total = fields.iter().filter_map(|field| usage[field].as_u64()).reduce(u64::saturating_add)?;
        Some(u32::try_from(total).unwrap_or(u32::MAX))
    };
    let (input, output) = (sum(input), sum(output));
    input.or(output).map(|_| JudgeTokens { input: input.unwrap_or(0), output: output.unwrap_or(0) })
}

#[test]
fn every_usual_way_of_giving_a_base_address_works() {
    crate::base::cases::assert_cases(include_str!("addresses.txt"), |_, case| address(case[0], case[1]));
}
