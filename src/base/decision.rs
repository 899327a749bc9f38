//! The parts that every job's result is made of.

use serde::{Deserialize, Serialize, Serializer};

use super::{Cause, Fault, FaultCode};

/// What the evidence says about one item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The evidence asserts it.
    Supported,
    /// The evidence gives a conflicting value for the same thing.
    Contradicted,
    /// The evidence does not say it.
    Unsupported,
    /// It was checked, and no tier could tell.
    Uncertain,
    /// It was not checked; the reason says why.
    Unchecked,
}

/// The step of the cascade that decided: 1 words and values, 2 the local model, 3 the judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Words and values.
    Match = 1,
    /// The local NLI model.
    Model = 2,
    /// The remote judge.
    Judge = 3,
}

impl Serialize for Tier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Tier {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Tier".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "The tier that decided: 1 words and values, 2 the local model, 3 the judge.",
            "type": "integer",
            "enum": [1, 2, 3],
        })
    }
}

/// A stretch of the caller's text: `source.slice(start, end)` is `text`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Evidence {
    /// The UTF-16 offset where it starts.
    pub start: usize,
    /// The UTF-16 offset where it ends.
    pub end: usize,
    /// The words themselves.
    pub text: String,
    /// The passage that the offsets count in, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_id: Option<String>,
    /// That passage's index in the request's `passages`, since several may share an id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passage_index: Option<usize>,
    /// The JSON Pointer of the value that holds the words, where the source is JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Its page, from 1, where the source has pages. In a list of pages, the offsets count in that page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The index of its line, where the source is a list of OCR lines. The offsets count in that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// That line's box, as it was given.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<serde_json::Value>,
}

/// The outcome for one item, and why.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Decision {
    /// What the evidence says.
    pub status: Status,
    /// The tier that decided, or null if the item was not checked.
    pub tier: Option<Tier>,
    /// From 0 to 1: how strongly the evidence supports the item, at the tier that supported it most.
    pub confidence: f64,
    /// The grounds, in a sentence.
    pub reason: String,
    /// The text that the decision rests on.
    pub evidence: Vec<Evidence>,
    /// What is wrong, unless it is supported.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub faults: Vec<Fault>,
}

impl Decision {
    /// A decision with no evidence yet.
    pub fn new(status: Status, tier: Tier, confidence: f64, reason: impl Into<String>) -> Self {
        Self {
            status,
            tier: Some(tier),
            confidence: round_score(confidence),
            reason: reason.into(),
            evidence: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// An item that was not looked at.
    pub fn unchecked(reason: impl Into<String>) -> Self {
        Self { tier: None, ..Self::new(Status::Unchecked, Tier::Match, 0.0, reason) }
    }

    /// Adds the text that the decision rests on.
    #[must_use]
    pub fn citing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    /// Says what is wrong, in place of anything said before. [`Self::about`] fills in the item's words.
    #[must_use]
    pub fn blaming(self, code: FaultCode, actual: Option<&str>) -> Self {
        Self { faults: vec![Fault::new(code, "", actual)], ..self }
    }

    /// The final decision on an item with this text: it has a fault unless it is supported.
    #[must_use]
    pub fn about(mut self, text: &str) -> Self {
        let actual = self.evidence.first().filter(|_| self.status == Status::Contradicted).map(|found| &*found.text);
        match FaultCode::of_status(self.status) {
            None => self.faults.clear(),
            Some(code) if self.faults.is_empty() => self.faults.push(Fault::new(code, text, actual)),
            Some(_) => self.faults.iter_mut().for_each(|fault| text.clone_into(&mut fault.text)),
        }
        self
    }

    /// Whether the item is verified.
    pub fn is_supported(&self) -> bool {
        self.status == Status::Supported
    }
}

/// What a request cost beyond Tier 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Usage {
    /// Pairs that the local model read, and texts that the encoder did.
    pub nli_calls: u32,
    /// Requests sent to the judge.
    pub judge_calls: u32,
    /// The tokens that the judge's provider billed, where it said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge_tokens: Option<JudgeTokens>,
    /// Why the model was needed and did not answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nli_failure: Option<Cause>,
    /// Why the judge was asked and gave no verdict on some item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge_failure: Option<Cause>,
}

/// Tokens billed by a judge's provider.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct JudgeTokens {
    /// Prompt tokens.
    pub input: u32,
    /// Reply tokens, thinking included.
    pub output: u32,
}

impl JudgeTokens {
    /// The sum of two bills.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self { input: self.input.saturating_add(other.input), output: self.output.saturating_add(other.output) }
    }
}

/// Rounds a score to the four decimals that results carry.
pub fn round_score(score: f64) -> f64 {
    (score * 10_000.0).round() / 10_000.0
}
