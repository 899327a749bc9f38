//! The request and result of `verifyExtraction`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::source::Source;
use crate::base::{Decision, Evidence, Usage};

/// A document and the JSON that a model extracted from it.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ExtractionRequest {
    /// The document: text, a list of pages, or a list of OCR lines.
    pub source: Source,
    /// What was extracted: any JSON, or a model's reply that holds it.
    pub data: Value,
    /// The JSON Schema of the data. Its titles and descriptions say what the keys mean.
    #[serde(default)]
    pub schema: Option<Value>,
    /// JSON Pointers to leave out, with all that is under them. A step of `*` stands for any.
    #[serde(default)]
    pub skip: Option<Vec<String>>,
}

/// Which fields to trust, and what was missed.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ExtractionResult {
    /// Whether there is at least one field, every field is supported and nothing is omitted.
    pub passed: bool,
    /// Each leaf of the data that is not null, in order.
    pub fields: Vec<FieldResult>,
    /// What the source has and the data lacks.
    pub omissions: Vec<Omission>,
    /// Sums of the data that its own figures do not give. They do not affect `passed`, as the source may have them too.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub inconsistencies: Vec<Inconsistency>,
    /// What the check cost.
    pub usage: Usage,
}

/// The outcome for one leaf of the data.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FieldResult {
    /// Its JSON Pointer.
    pub path: String,
    /// Its value.
    pub value: Value,
    /// What the source says of it.
    #[serde(flatten)]
    pub decision: Decision,
    /// The source's value, where it gives one sure other value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Value>,
}

/// A row that an array lacks, or a value for a field that was left null.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Omission {
    /// The JSON Pointer of the array or field.
    pub path: String,
    /// What is missing, in a sentence.
    pub reason: String,
    /// Where the source has it.
    pub evidence: Vec<Evidence>,
}

/// A sum of the data that does not add up.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Inconsistency {
    /// The JSON Pointer of the sum.
    pub path: String,
    /// What the other figures come to, in a sentence.
    pub reason: String,
}
