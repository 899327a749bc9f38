//! What the cascade needs from Tier 2.

use serde::Deserialize;

use super::{Languages, Pending};

/// A natural language inference model.
pub trait Nli {
    /// Scores one pair. An error is a reason, fit for a result, why the model cannot be used.
    fn predict<'a>(&'a self, premise: &'a str, hypothesis: &'a str) -> Pending<'a, Result<Inference, String>>;

    /// How many of a request's items it is worth asking about side by side.
    fn items_at_once(&self) -> usize {
        1
    }

    /// The languages that it reads. An error is as for `predict`.
    fn languages(&self) -> Pending<'_, Result<Languages, String>> {
        Box::pin(async { Ok(Languages::default()) })
    }
}

/// The model's probabilities for one pair.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub struct Inference {
    /// The premise implies the hypothesis.
    pub entailment: f64,
    /// The premise rules it out.
    pub contradiction: f64,
    /// Neither.
    pub neutral: f64,
    /// The length of the pair, if the model reports it.
    #[serde(default)]
    pub tokens: Option<u32>,
    /// The end of the premise did not fit and was not read.
    #[serde(default)]
    pub truncated: bool,
}
