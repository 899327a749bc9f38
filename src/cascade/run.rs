//! One request's use of the upper tiers.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::ahead::{Ahead, Pair};
use super::{Encoded, Encoder, Inference, Judge, Languages, Nli, Question, Ruling, Settings};
use crate::base::{Cause, Error, ErrorCode, Result, Tier, Usage, work};

/// Stands in for the token count of a model that reports none.
const BYTES_PER_TOKEN: usize = 4;

/// A future that can be returned from a trait object.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// An answer, or why there is none in words that are fit for a result.
pub(super) type Reasoned<T> = std::result::Result<T, String>;

/// The runtime around one request.
pub trait Host {
    /// Milliseconds since any fixed moment.
    fn now_ms(&self) -> f64;
    /// Whether the caller has given up on the request.
    fn aborted(&self) -> bool;
    /// Tells the caller how far the request is.
    fn report(&self, progress: Progress);
}

/// A host with no clock that never aborts and listens to nothing.
pub struct Idle;

impl Host for Idle {
    fn now_ms(&self) -> f64 {
        0.0
    }

    fn aborted(&self) -> bool {
        false
    }

    fn report(&self, _: Progress) {}
}

/// How many of a tier's items are done.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Progress {
    /// The tier at work.
    pub tier: Tier,
    /// Items finished.
    pub done: usize,
    /// Items in all.
    pub total: usize,
}

/// The tiers, budgets and usage of one request.
pub struct Cascade<'a> {
    pub(super) settings: Settings,
    nli: Option<&'a dyn Nli>,
    encoder: Option<&'a dyn Encoder>,
    judge: Option<&'a dyn Judge>,
    host: &'a dyn Host,
    usage: Cell<Usage>,
    tier_two: TierTwo,
    pub(super) ahead: Ahead,
}

/// What a request has spent on the model and the encoder, and learnt from them.
#[derive(Default)]
struct TierTwo {
    tokens: Cell<u32>,
    ms: Cell<f64>,
    failure: RefCell<Option<String>>,
    languages: RefCell<Option<Languages>>,
    inferences: RefCell<FxHashMap<Pair, Inference>>,
    encodings: RefCell<FxHashMap<String, Rc<Encoded>>>,
}

impl<'a> Cascade<'a> {
    /// Starts a request.
    pub fn new(settings: Settings, nli: Option<&'a dyn Nli>, judge: Option<&'a dyn Judge>, host: &'a dyn Host) -> Self {
        let (usage, tier_two, ahead) = Default::default();
        Self { settings, nli, encoder: None, judge, host, usage, tier_two, ahead }
    }

    /// Gives the request an encoder, which shares the model's budgets.
    #[must_use]
    pub fn with_encoder(self, encoder: Option<&'a dyn Encoder>) -> Self {
        Self { encoder, ..self }
    }

    /// What the request has cost so far.
    pub fn usage(&self) -> Usage {
        self.usage.get()
    }

    /// Whether a model is configured. Asking does not load it.
    pub fn has_model(&self) -> bool {
        self.nli.is_some()
    }

    /// Whether a judge is configured.
    pub fn has_judge(&self) -> bool {
        self.judge.is_some()
    }

    /// Reports progress, and stops the job if the caller has given up.
    ///
    /// # Errors
    /// If the request was aborted, or Tier 1 has items left and no budget for them.
    pub fn step(&self, tier: Tier, done: usize, total: usize) -> Result<()> {
        if self.host.aborted() {
            return Err(Error::new(ErrorCode::Aborted, "the request was aborted"));
        }
        if tier == Tier::Match && done < total && work::is_spent() {
            return Err(Error::new(ErrorCode::LimitExceeded, format!("{} after {done} of {total}", work::SPENT)));
        }
        self.host.report(Progress { tier, done, total });
        Ok(())
    }

    /// Asks the model about one pair. A pair that this request has asked before costs nothing.
    ///
    /// # Errors
    /// With a reason for the result, if Tier 2 is off, has failed or has spent its budget.
    pub async fn infer(&self, premise: &str, hypothesis: &str) -> Reasoned<Inference> {
        let pair = (premise.to_owned(), hypothesis.to_owned());
        if let Some(known) = self.tier_two.inferences.borrow().get(&pair) {
            return Ok(*known);
        }
        if self.ahead.is_rehearsing() {
            return self.ahead.ask(self.available_nli(), pair).await;
        }
        let nli = self.available_nli()?;
        let inference = self.timed(self.ahead.answer(nli, &pair)).await.map_err(|cause| self.give_up_on_nli(&cause))?;
        let estimate = ((premise.len() + hypothesis.len()) / BYTES_PER_TOKEN) as u32;
        self.count_call(inference.tokens.unwrap_or(estimate));
        if inference.truncated {
            return Err("the evidence is too long for the model".to_owned());
        }
        self.tier_two.inferences.borrow_mut().insert(pair, inference);
        Ok(inference)
    }

    /// The languages that the model reads: English, unless it declares others. Asking may load it.
    ///
    /// # Errors
    /// With a reason for the result, if it has failed.
    pub async fn model_languages(&self) -> Reasoned<Languages> {
        let Some(nli) = self.nli else { return Ok(Languages::default()) };
        let TierTwo { languages: known, failure, .. } = &self.tier_two;
        if let Some(known) = known.borrow().clone().map(Ok).or(failure.borrow().clone().map(Err)) {
            return known;
        }
        let languages = nli.languages().await.map_err(|cause| self.give_up_on_nli(&cause))?;
        known.replace(Some(languages.clone()));
        Ok(languages)
    }

    /// The languages that the encoder reads, or why it cannot be used; none if there is no encoder.
    pub async fn encoder_languages(&self) -> Option<Reasoned<Languages>> {
        Some(self.encoder?.languages().await.map_err(|cause| self.unavailable("encoder", &cause)))
    }

    /// Has the encoder read one text. A text that this request has given it before costs nothing.
    ///
    /// # Errors
    /// With a reason for the result, if there is none, it has failed or the budget is spent.
    pub async fn encode(&self, text: &str) -> Reasoned<Rc<Encoded>> {
        if let Some(known) = self.tier_two.encodings.borrow().get(text) {
            return Ok(Rc::clone(known));
        }
        let encoder = self.encoder.ok_or("no encoder is configured")?;
        self.require_budget()?;
        let outcome = self.timed(async { encoder.encode(text).await }).await;
        let encoded = Rc::new(outcome.map_err(|cause| self.unavailable("encoder", &cause))?);
        self.count_call(encoded.tokens.len() as u32);
        self.tier_two.encodings.borrow_mut().insert(text.to_owned(), Rc::clone(&encoded));
        Ok(encoded)
    }

    pub(super) fn items_at_once(&self) -> usize {
        self.nli.filter(|_| !work::is_limited()).map_or(1, Nli::items_at_once)
    }

    pub(super) fn now_ms(&self) -> f64 {
        self.host.now_ms()
    }

    pub(super) fn count_time(&self, started_ms: f64) {
        self.tier_two.ms.update(|spent| spent + self.now_ms() - started_ms);
    }

    async fn timed<T>(&self, work: impl Future<Output = T>) -> T {
        let (started, outcome) = (self.now_ms(), work.await);
        self.count_time(started);
        outcome
    }

    fn count_call(&self, tokens: u32) {
        self.tier_two.tokens.update(|spent| spent.saturating_add(tokens));
        self.usage.update(|usage| Usage { nli_calls: usage.nli_calls + 1, ..usage });
    }

    fn give_up_on_nli(&self, cause: &str) -> String {
        self.tier_two.failure.borrow_mut().insert(self.unavailable("model", cause)).clone()
    }

    /// Notes that a part of Tier 2 has failed, and gives the reason.
    fn unavailable(&self, part: &str, cause: &str) -> String {
        self.usage.update(|usage| Usage { nli_failure: Some(Cause::Unavailable), ..usage });
        format!("the {part} is unavailable: {cause}")
    }

    pub(super) fn available_nli(&self) -> Reasoned<&'a dyn Nli> {
        if let Some(reason) = self.tier_two.failure.borrow().clone() {
            return Err(reason);
        }
        let nli = self.nli.ok_or("the model is turned off")?;
        self.require_budget().map(|()| nli)
    }

    fn require_budget(&self) -> Reasoned<()> {
        if self.tier_two.tokens.get() >= self.settings.max_nli_tokens {
            return Err("the model's token budget (max_nli_tokens) is spent".to_owned());
        }
        if self.settings.max_nli_ms.is_some_and(|budget| self.tier_two.ms.get() >= budget) {
            return Err("the model's time budget (max_nli_ms) is spent".to_owned());
        }
        Ok(())
    }

    /// Puts questions to the judge in one go. Each gets its ruling, or why there is none.
    pub async fn ask_judge(&self, questions: &[Question]) -> Vec<Reasoned<Ruling>> {
        let calls_left = self.settings.max_judge_calls.saturating_sub(self.usage().judge_calls);
        let refuse = |reason: &str| vec![Err(reason.to_owned()); questions.len()];
        let Some(judge) = self.judge else { return refuse("no judge is configured") };
        if questions.is_empty() || calls_left == 0 {
            return refuse("the judge's budget (max_judge_calls) is spent");
        }

        let mut reply = judge.rule(questions, calls_left).await;
        let mut usage = self.usage();
        usage.judge_calls += reply.calls;
        usage.judge_failure = usage.judge_failure.or(reply.failure);
        if let Some(billed) = reply.tokens {
            usage.judge_tokens = Some(usage.judge_tokens.unwrap_or_default().plus(billed));
        }
        self.usage.set(usage);
        reply.rulings.resize(questions.len(), Err("the judge gave no verdict".to_owned()));
        reply.rulings
    }
}
