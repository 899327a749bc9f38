//! Reads a provider's error reply. They agree on neither where the details go nor what a status means.

use serde_json::Value;

use super::failure::{Failure, Outlook};
use super::options::Provider;
use super::transport::{HttpResponse, Transport};
use crate::base::Cause;

const MS_PER_SECOND: f64 = 1000.0;
/// How OpenAI, vLLM, llama.cpp, Groq, Workers AI and Anthropic say that the prompt and the cap do not fit.
const TOO_LARGE: [&str; 6] =
    ["context_length_exceeded", "context length", "context size", "context window", "Request too large", "too long"];
/// Of a 403 that is about the text and not the key.
const BLOCKED: [&str; 4] = ["moderation", "flagged", "guardrail", "Guardrail"];
/// Gemini's daily quota, OpenAI's credit, Groq's daily limits and Workers AI's free allocation.
const SPENT: [&str; 5] = ["PerDay", "insufficient_quota", "per day", "per-day", "daily free allocation"];

const REDIRECTS: &str = "the judge's address redirects, which is not followed; check judge.url";

/// An error reply.
pub struct Refusal<'a> {
    response: &'a HttpResponse,
    /// The HTTP status, or the one that the body reports in its place.
    pub status: u16,
    /// The part of the body that has the message.
    pub error: &'a Value,
}

impl<'a> Refusal<'a> {
    /// None if the reply is no error. Workers AI lists `errors`, and OpenRouter answers 200 for a provider that fails.
    pub fn of(response: &'a HttpResponse, body: &'a Value) -> Option<Self> {
        let is_ok = (200..300).contains(&response.status);
        let places = [&body["error"], &body["errors"][0], &body["choices"][0]["error"]];
        let error = places.into_iter().find(|error| !error.is_null()).or((!is_ok).then_some(body))?;
        let reported = error["code"].as_u64().filter(|code| is_ok && (400..600).contains(code));
        Some(Self { response, status: reported.map_or(response.status, |code| code as u16), error })
    }

    /// What it means for the batch.
    pub fn failure(&self, provider: Provider, transport: &dyn Transport) -> Failure {
        let Self { response, status, error } = *self;
        let details = error.to_string();
        let mentions = |signs: &[&str]| signs.iter().any(|sign| details.contains(sign));
        let message = error["message"].as_str().or(error.as_str());
        let cause = message.map_or_else(|| format!("HTTP {status}"), |message| format!("HTTP {status}: {message}"));
        let delay_ms = requested_delay_ms(response, error, transport);
        let of_batch = |kind, reason: String| Failure::new(kind, Outlook::Batch, reason);
        let passing = |kind, reason: String| Failure::new(kind, Outlook::Passing { delay_ms }, reason);

        if status == 403 && mentions(&BLOCKED) {
            return of_batch(Cause::Refused, format!("the judge's provider blocked the text ({cause})"));
        }
        // These messages often repeat part of the key, which redaction would miss, so they are left out.
        if matches!(status, 401 | 403) || (status == 400 && mentions(&["API_KEY_INVALID", "API key"])) {
            let reason = format!("the judge refused the key (HTTP {status}); check judge.api_key");
            return Failure::lasting(Cause::Unauthorised, reason);
        }
        if matches!(status, 404 | 410) || mentions(&["model_not_found", "model_decommissioned", "No such model"]) {
            let advice = "set judge.model to a current one, or check judge.url";
            let reason = format!("the judge's model is unknown or retired; {advice} ({cause})");
            return Failure::lasting(Cause::NotFound, reason);
        }
        if status == 413 || (matches!(status, 400 | 422 | 429) && mentions(&TOO_LARGE)) {
            let advice = "lower judge.max_batch_bytes or judge.max_output_tokens";
            return of_batch(Cause::TooLarge, format!("the request is too large for the judge; {advice} ({cause})"));
        }
        // Anthropic's spend cap differs from its rate limit only in giving no delay.
        let spend_cap = provider == Provider::Anthropic && error["type"] == "rate_limit_error" && delay_ms.is_none();
        if status == 402 || (status == 429 && (spend_cap || mentions(&SPENT))) {
            let reason = format!("the judge's daily quota or spending limit is used up ({cause})");
            return Failure::lasting(Cause::Quota, reason);
        }
        match status {
            0 | 300..=399 => Failure::lasting(Cause::NotFound, REDIRECTS),
            429 => passing(Cause::RateLimited, format!("the judge's rate limit was reached ({cause})")),
            // 498 is Groq's, for a tier that is out of capacity.
            408 | 409 | 498 | 500 | 502..=599 => {
                passing(Cause::Unavailable, format!("the judge is unavailable ({cause})"))
            }
            _ => of_batch(Cause::Refused, format!("the judge refused the request ({cause})")),
        }
    }
}

/// The wait that the provider asked for, in OpenAI's header, the standard one or Gemini's `RetryInfo`.
fn requested_delay_ms(response: &HttpResponse, error: &Value, transport: &dyn Transport) -> Option<f64> {
    let seconds = |text: &str| Some(number(text)? * MS_PER_SECOND);
    let until = |date: &str| Some((transport.parse_date(date)? - transport.now_ms()).max(0.0));
    let retry_info = |detail: &Value| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?);
    (response.retry_after_ms.as_deref().and_then(number))
        .or_else(|| response.retry_after.as_deref().and_then(|header| seconds(header).or_else(|| until(header))))
        .or_else(|| error["details"].as_array()?.iter().find_map(retry_info))
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse::<serde_json::Number>().ok()?.as_f64().filter(|number| *number >= 0.0)
}
