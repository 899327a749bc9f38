//! What the cascade needs from Tier 3.

use serde::{Deserialize, Serialize};

use super::Pending;
use crate::base::{Cause, JudgeTokens};
use crate::document::content_stems;
use crate::text::terms;

/// A language model that rules on claims.
pub trait Judge {
    /// Rules on all the questions, in at most `max_calls` batches.
    fn rule<'a>(&'a self, questions: &'a [Question], max_calls: u32) -> Pending<'a, JudgeReply>;
}

/// One claim and the text to judge it by.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Question {
    /// The statement in doubt.
    pub claim: String,
    /// Excerpts of the source, verbatim.
    pub evidence: Vec<String>,
    /// The question and the user's turns, in order, where the claim is part of an answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub context: Vec<String>,
}

/// A judge's answer to one question.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The evidence asserts the claim.
    Supported,
    /// The evidence rules the claim out.
    Contradicted,
    /// The evidence does neither.
    Unsupported,
}

/// A verdict and its grounds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Ruling {
    /// The answer.
    pub verdict: Verdict,
    /// The words of the evidence that settle it. Support counts only if they are found in the source.
    #[serde(default)]
    pub quote: String,
    /// The grounds, in a sentence.
    #[serde(default)]
    pub reason: String,
}

impl Ruling {
    /// The words of each part of the quote, which may skip text with an ellipsis. None if it has no word of substance.
    pub fn quoted_phrases(&self) -> Option<Vec<Vec<String>>> {
        let parts = self.quote.split('…').flat_map(|part| part.split("..."));
        let phrases = parts.map(terms).filter(|phrase| !phrase.is_empty());
        (!content_stems(&self.quote).is_empty()).then(|| phrases.collect())
    }
}

/// Everything that came back for one check.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct JudgeReply {
    /// For each question in order, its ruling or why there is none.
    pub rulings: Vec<Result<Ruling, String>>,
    /// Batches sent.
    pub calls: u32,
    /// Tokens billed, where the provider said.
    pub tokens: Option<JudgeTokens>,
    /// Why a question that was sent has no ruling.
    pub failure: Option<Cause>,
}
