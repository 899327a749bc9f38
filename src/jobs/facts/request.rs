//! What the caller hands over.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::FactRules;

/// Generated text or values, and the record that they must agree with.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FactsRequest {
    /// The ground truth: a JSON object, or a list of them.
    pub record: Value,
    /// Prose to check.
    pub text: Option<String>,
    /// A betting signal to check.
    pub signal: Option<Signal>,
    /// Values to compare directly, by field name, dotted path or JSON Pointer.
    pub claimed: Option<Map<String, Value>>,
    /// Earlier states of a game's lines, each with a `timestamp`.
    pub snapshots: Option<Vec<Value>>,
    /// Aliases, tolerances and limits, added to those of the verifier.
    pub rules: Option<FactRules>,
    /// Whether an unchecked statement fails the text. Overrides the verifier's option.
    pub strict: Option<bool>,
    /// The zone that the record's times are meant in. Overrides the verifier's option.
    pub time_zone: Option<String>,
    /// When the text will be published, as an ISO 8601 time. With it, "tonight" and "tomorrow" are checked.
    pub now: Option<String>,
}

/// A model's betting pick, in three texts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Signal {
    /// The bet: "Celtics -7.5".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<String>,
    /// The case for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<String>,
    /// The post to publish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tweet_text: Option<String>,
}
