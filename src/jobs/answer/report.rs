//! What `verifyAnswer` returns.

use serde::Serialize;

use crate::base::{Evidence, Fault, Status, Tier, Usage};
use crate::text::SpeechAct;

/// Whether an answer may be shown, and why.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AnswerResult {
    /// Whether the verdict is `pass`.
    pub passed: bool,
    /// What to do with the answer.
    pub verdict: AnswerVerdict,
    /// The rejection rules that it breaks, in words.
    pub rejection_reasons: Vec<String>,
    /// How far it strays from its evidence.
    pub hallucination_risk: HallucinationRisk,
    /// From 0 to 1: the weighted mean of the factors.
    pub confidence: f64,
    /// What the confidence is made of.
    pub confidence_factors: ConfidenceFactors,
    /// Its statements, in order.
    pub claims: Vec<AnswerClaim>,
    /// What it says that is no claim, in order.
    pub skipped: Vec<Skipped>,
    /// The answer put right, if each fault has one sure correction and the result passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrected_answer: Option<String>,
    /// The ids of the parts of `messages` that may be evidence but hold no text, such as images.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub unread_evidence: Vec<String>,
    /// What is wrong with its citations.
    pub citation_issues: Vec<CitationIssue>,
    /// What its writer should change.
    pub revision_notes: Vec<RevisionNote>,
    /// Whether a person should look at it.
    pub human_review: HumanReview,
    /// What the request cost.
    pub usage: Usage,
}

/// What to do with an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum AnswerVerdict {
    /// Show it.
    Pass,
    /// Its faults can be mended; see the revision notes.
    Revise,
    /// It is not reliable.
    Reject,
}

/// How far an answer strays from its evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum HallucinationRisk {
    /// Every claim is stated by the evidence, and every citation is valid.
    None,
    /// Every claim is grounded, some in other words or with a faulty citation.
    Low,
    /// Some claims are weakly grounded, unchecked or speculative.
    Medium,
    /// Claims are ungrounded or contradicted, or together too weak.
    High,
}

/// How well the evidence backs one claim of an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Grounding {
    /// The evidence supports it.
    Grounded,
    /// The evidence may imply it, or backs only part of it.
    PartiallyGrounded,
    /// The evidence does not say it.
    Ungrounded,
    /// The evidence conflicts with it.
    Contradicted,
    /// It was not checked; the reason says why.
    Unchecked,
}

impl From<Status> for Grounding {
    fn from(status: Status) -> Self {
        match status {
            Status::Supported => Self::Grounded,
            Status::Uncertain => Self::PartiallyGrounded,
            Status::Unsupported => Self::Ungrounded,
            Status::Contradicted => Self::Contradicted,
            Status::Unchecked => Self::Unchecked,
        }
    }
}

/// One statement of an answer.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AnswerClaim {
    /// Its words: `answer.slice(start, end)`.
    pub text: String,
    /// The UTF-16 offset where it starts.
    pub start: usize,
    /// The UTF-16 offset where it ends.
    pub end: usize,
    /// What was checked: the text without citation marks, with its subject, table headers or question put in.
    pub statement: String,
    /// How well the evidence backs it.
    pub grounding: Grounding,
    /// The same in the terms of the other jobs.
    pub status: Status,
    /// The tier that decided, or null if the claim was not checked.
    pub tier: Option<Tier>,
    /// The probability that the evidence supports it, among the claims of real answers.
    pub support: f64,
    /// The ids that it cites.
    pub citations: Vec<String>,
    /// The grounds, in a sentence.
    pub reason: String,
    /// The text that the decision rests on.
    pub evidence: Vec<Evidence>,
    /// What is wrong with it, unless it is supported.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub faults: Vec<Fault>,
    /// The working of the values that it derives: `12 × $15 = $180`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derivation: Option<String>,
}

/// A stretch of an answer that is no claim.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SkippedText"))]
pub struct Skipped {
    /// The UTF-16 offset where it starts.
    pub start: usize,
    /// The UTF-16 offset where it ends.
    pub end: usize,
    /// What it does instead.
    pub kind: SpeechAct,
}

/// A fault in one claim's citations.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CitationIssue {
    /// What is wrong.
    pub kind: CitationIssueKind,
    /// The claim's text.
    pub claim: String,
    /// Its index in `claims`.
    pub claim_index: usize,
    /// The id that it cites.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_id: Option<String>,
    /// The passages that do support it.
    pub supported_by: Vec<String>,
}

/// What is wrong with a citation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum CitationIssueKind {
    /// The claim cites nothing.
    Missing,
    /// No passage has that id.
    Unknown,
    /// That passage does not support the claim.
    Unsupporting,
}

/// One change that an answer needs.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RevisionNote {
    /// The claim's text.
    pub claim: String,
    /// What is wrong with it.
    pub issue: String,
    /// How to mend it.
    pub suggestion: String,
}

/// The parts of an answer's confidence, each from 0 to 1.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ConfidenceFactors {
    /// The share of claims that are grounded. A doubtful or unchecked one counts half.
    pub grounding: f64,
    /// How much of the question the evidence speaks of.
    pub relevance: f64,
    /// How much of the question the answer takes up.
    pub completeness: f64,
    /// The share of claims on which the sources do not conflict.
    pub consistency: f64,
}

/// Whether a person should look at an answer, whatever its verdict.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct HumanReview {
    /// Whether there is any reason to.
    pub required: bool,
    /// The reasons, in words.
    pub reasons: Vec<String>,
}
