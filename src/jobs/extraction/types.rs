//! The request and result of `verifyExtraction`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::{Decision, Evidence, Usage};

/// A document and the JSON that a model extracted from it.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ExtractionRequest {
    /// The document: plain text, Markdown, CSV, HTML or JSON text.
    pub source: String,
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
