//! Why a batch got no verdicts, and whether another attempt could help.

use serde_json::Value;

use super::transport::{HttpResponse, Interruption, Transport};

const MS_PER_SECOND: f64 = 1000.0;

/// A batch that got no verdicts.
#[derive(Debug, Clone, PartialEq)]
pub struct Failure {
    /// The cause, fit for a result once it is redacted.
    pub reason: String,
    /// What to do about it.
    pub outlook: Outlook,
}

/// How far a failure reaches.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outlook {
    /// It may pass, after the provider's delay if it gave one.
    Passing { delay_ms: Option<f64> },
    /// This batch is lost; others may do better.
    Batch,
    /// Every batch would fail alike.
    Lasting,
}

impl Failure {
    /// A failure of this batch alone.
    pub fn of_batch(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), outlook: Outlook::Batch }
    }

    /// A failure that makes sending the other batches pointless.
    pub fn lasting(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), outlook: Outlook::Lasting }
    }

    /// The model wrote up to its token cap.
    pub fn cut_off() -> Self {
        Self::of_batch("the judge's reply was cut off (raise judge.max_output_tokens or lower judge.batch_size)")
    }

    /// The model stopped for a reason other than having finished.
    pub fn stopped(cause: Option<&str>) -> Self {
        Self::of_batch(format!("the judge gave no answer ({})", cause.unwrap_or("its reply was incomplete")))
    }

    /// No reply came. A timeout is not retried: the caller has waited long enough, and the provider may bill both.
    pub fn interrupted(interruption: Interruption, timeout_ms: u32) -> Self {
        match interruption {
            Interruption::TimedOut => {
                Self::lasting(format!("the judge timed out after {timeout_ms} ms (judge.timeout_ms)"))
            }
            Interruption::Aborted => Self::lasting("the request was aborted"),
            Interruption::Oversized => Self::of_batch("the judge's reply was too large to read"),
            Interruption::Failed(cause) => Self {
                reason: format!("the judge could not be reached: {cause}"),
                outlook: Outlook::Passing { delay_ms: None },
            },
        }
    }

    /// Classifies an error reply. All the providers put the details under `error`.
    pub fn refused(response: &HttpResponse, error: &Value, transport: &dyn Transport) -> Self {
        let status = response.status;
        let details = error.to_string();
        let mentions = |signs: &[&str]| signs.iter().any(|sign| details.contains(sign));
        let message = error["message"].as_str().or(error.as_str());
        let cause = message.map_or_else(|| format!("HTTP {status}"), |message| format!("HTTP {status}: {message}"));
        let delay_ms = requested_delay_ms(response, error, transport);

        // These messages often repeat part of the key, which redaction would miss, so they are left out.
        if matches!(status, 401 | 403) || (status == 400 && mentions(&["API_KEY_INVALID", "API key"])) {
            return Self::lasting(format!("the judge refused the key (HTTP {status}); check judge.api_key"));
        }
        if matches!(status, 404 | 410) || mentions(&["model_not_found", "model_decommissioned"]) {
            return Self::lasting(format!(
                "the judge's model is unknown or retired; set judge.model to a current one, or check judge.url ({cause})"
            ));
        }
        // Anthropic's spend cap differs from its rate limit only in giving no delay.
        let spend_cap = status == 429 && error["type"] == "rate_limit_error" && delay_ms.is_none();
        if status == 402 || spend_cap || (status == 429 && mentions(&["PerDay", "insufficient_quota"])) {
            return Self::lasting(format!("the judge's daily quota or spending limit is used up ({cause})"));
        }
        let passing = |reason: String| Self { reason, outlook: Outlook::Passing { delay_ms } };
        match status {
            0 | 300..=399 => Self::lasting("the judge's address redirects, which is not followed; check judge.url"),
            429 => passing(format!("the judge's rate limit was reached ({cause})")),
            408 | 409 | 500 | 502..=599 => passing(format!("the judge is unavailable ({cause})")),
            _ => Self::of_batch(format!("the judge refused the request ({cause})")),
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
