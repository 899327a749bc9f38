//! Sends batches, and retries those that may yet succeed.

use std::cell::RefCell;

use serde_json::Value;

use super::cap;
use super::client::Client;
use super::failure::{Failure, Outlook};
use super::options::Provider;
use super::provider::{self, Answer, Dialect};
use super::refusal::Refusal;
use super::reply::Rulings;
use super::transport::{HttpResponse, Interruption, Transport};
use crate::base::Cause;
use crate::cascade::{JudgeReply, Question, Ruling};

const FIRST_BACKOFF_MS: f64 = 500.0;
const LAST_BACKOFF_MS: f64 = 8000.0;
/// The share of a backoff that is left to chance.
const JITTER: f64 = 0.25;
const MAX_REASON_CHARS: usize = 400;

/// One check's traffic with the provider.
pub struct Exchange<'a> {
    client: &'a Client,
    transport: &'a dyn Transport,
    lasting_failure: RefCell<Option<Failure>>,
    /// The batches that went out, however many attempts each took, the tokens billed, for failed replies too, and why
    /// the first batch to lack a verdict did.
    pub tally: RefCell<JudgeReply>,
}

impl<'a> Exchange<'a> {
    /// Starts with nothing sent.
    pub fn new(client: &'a Client, transport: &'a dyn Transport) -> Self {
        Self { client, transport, lasting_failure: RefCell::default(), tally: RefCell::default() }
    }

    /// One ruling or reason for each question, free of secrets.
    pub async fn ask(&self, batch: &[&Question]) -> Rulings {
        let (cause, rulings) = match self.persist(batch).await {
            Ok(rulings) => (rulings.iter().any(Result::is_err).then_some(Cause::BadReply), rulings),
            Err(failure) => (Some(failure.cause), vec![Err(failure.reason); batch.len()]),
        };
        let mut tally = self.tally.borrow_mut();
        tally.failure = tally.failure.or(cause);
        let redact = |quote: String| self.client.options.redact(&quote);
        let clean = |own: Ruling| Ruling { quote: redact(own.quote), reason: self.presentable(&own.reason), ..own };
        rulings.into_iter().map(|ruling| ruling.map(clean).map_err(|reason| self.presentable(&reason))).collect()
    }

    /// Redacts before shortening, which could otherwise leave half a key.
    fn presentable(&self, reason: &str) -> String {
        let mut reason = self.client.options.redact(reason);
        if let Some((end, _)) = reason.char_indices().nth(MAX_REASON_CHARS) {
            reason.replace_range(end.., "…");
        }
        reason
    }

    async fn persist(&self, batch: &[&Question]) -> Result<Rulings, Failure> {
        let options = &self.client.options;
        let first_cap = cap::first(options, batch);
        let (mut cap, mut retries, mut is_first) = (first_cap, 0, true);
        loop {
            let failure = match self.attempt(batch, cap, std::mem::take(&mut is_first)).await {
                Ok(rulings) => return Ok(rulings),
                Err(failure) => failure,
            };
            if cap == first_cap
                && let Some(other) = cap::second(options, batch, failure.cause).filter(|&other| other != cap)
            {
                cap = other;
                continue;
            }
            let delay_ms = match failure.outlook {
                Outlook::Passing { delay_ms } if retries < options.max_retries => delay_ms,
                _ => return Err(failure),
            };
            let longest_ms = f64::from(options.max_retry_delay_ms);
            let delay_ms = delay_ms.unwrap_or_else(|| self.backoff_ms(retries).min(longest_ms));
            if delay_ms > longest_ms {
                let reason =
                    format!("the judge asked for a wait of {} ms, above judge.max_retry_delay_ms", delay_ms as u64);
                return Err(self.note(Failure::lasting(failure.cause, format!("{reason}: {}", failure.reason))));
            }
            self.transport.sleep(delay_ms).await.map_err(|cause| self.interrupted(cause))?;
            retries += 1;
        }
    }

    fn backoff_ms(&self, retries: u32) -> f64 {
        let full_ms = (FIRST_BACKOFF_MS * f64::from(2_u32.saturating_pow(retries))).min(LAST_BACKOFF_MS);
        full_ms * (1.0 - JITTER * self.transport.random())
    }

    async fn attempt(&self, batch: &[&Question], cap: u32, is_first: bool) -> Result<Rulings, Failure> {
        let _slot = self.client.slots.acquire(self.transport).await?;
        if let Some(failure) = self.lasting_failure.borrow().clone() {
            return Err(failure);
        }
        self.tally.borrow_mut().calls += u32::from(is_first);
        let answer = match self.client.options.provider {
            Provider::Function => self.call(batch).await,
            _ => self.post(batch, cap).await,
        };
        let Answer { rulings, tokens } = answer.map_err(|failure| self.note(failure))?;
        self.client.slots.note_reply(self.transport.now_ms());
        let total = &mut self.tally.borrow_mut().tokens;
        *total = tokens.map(|billed| total.unwrap_or_default().plus(billed)).or(*total);
        rulings
    }

    /// Keeps a lasting failure, so that the batches still waiting are not sent.
    fn note(&self, failure: Failure) -> Failure {
        if failure.outlook == Outlook::Lasting {
            self.lasting_failure.replace(Some(failure.clone()));
        }
        failure
    }

    fn interrupted(&self, cause: Interruption) -> Failure {
        Failure::interrupted(cause, self.client.options.timeout_ms)
    }

    /// A function that throws is not called again: the SDK inside it has its own retries.
    async fn call(&self, batch: &[&Question]) -> Result<Answer, Failure> {
        let options = &self.client.options;
        match self.transport.call(&provider::function::argument(options, batch), options.timeout_ms).await {
            Ok(returned) => Ok(provider::function::read(&returned, batch.len())),
            Err(Interruption::Failed(cause)) => {
                Err(Failure::new(Cause::Unavailable, Outlook::Batch, format!("the judge function failed: {cause}")))
            }
            Err(cause) => Err(self.interrupted(cause)),
        }
    }

    async fn post(&self, batch: &[&Question], cap: u32) -> Result<Answer, Failure> {
        let options = &self.client.options;
        // Each pass but the last gives up one more parameter, and there are only a few.
        loop {
            let dialect = self.client.dialect.get();
            let request = provider::request(options, dialect, batch, cap);
            let response =
                self.transport.post(&request, options.timeout_ms).await.map_err(|cause| self.interrupted(cause))?;
            let body = parse_body(&response);
            let Some(refusal) = Refusal::of(&response, &body) else {
                return Ok(provider::read(options, &body, batch));
            };
            let failure = refusal.failure(options.provider, self.transport);
            if failure.cause != Cause::Refused || !self.adapt(dialect, &refusal) {
                return Err(failure);
            }
        }
    }

    /// Learns from a refused parameter. Returns whether the request would now be different.
    fn adapt(&self, sent: Dialect, &Refusal { status, error, .. }: &Refusal<'_>) -> bool {
        if self.client.options.provider != Provider::Openai || !matches!(status, 400 | 422) {
            return false;
        }
        self.client.dialect.update(|current| current.avoiding(error));
        sent.avoiding(error) != sent
    }
}

/// The body's JSON, or null for a proxy's HTML. Gemini's OpenAI-compatible address wraps errors in a list.
fn parse_body(response: &HttpResponse) -> Value {
    match serde_json::from_str(&response.body).unwrap_or_default() {
        Value::Array(items) => items.into_iter().next().unwrap_or_default(),
        body => body,
    }
}
