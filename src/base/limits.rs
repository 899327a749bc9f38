//! How much one request may hold. Past a limit it is refused whole, never cut short.

use serde_json::Value;

use crate::base::{Error, ErrorCode, Result};

/// The longest text in any job, in UTF-8: a source, a translation, a subtitle file, or all of an answer's evidence.
pub const MOST_TEXT_BYTES: usize = 8_000_000;

/// Refuses a text that is longer than [`MOST_TEXT_BYTES`].
///
/// # Errors
/// Naming the field, its size and the limit.
pub fn require_length(field: &str, text: &str) -> Result<()> {
    require_total_length(field, [text])
}

/// Refuses texts that are together longer than [`MOST_TEXT_BYTES`].
///
/// # Errors
/// Naming the field, its size and the limit.
pub fn require_total_length(field: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    require_at_most(field, texts.into_iter().map(|text| text.as_ref().len()).sum(), MOST_TEXT_BYTES, "bytes")
}

/// How many strings, numbers, booleans and nulls there are in some JSON.
pub fn count_values(json: &Value) -> usize {
    match json {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(members) => members.values().map(count_values).sum(),
        _ => 1,
    }
}

/// Refuses a list that is longer than `most`.
///
/// # Errors
/// Naming the field, its size and the limit.
pub fn require_at_most(field: &str, count: usize, most: usize, unit: &str) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    Err(Error::new(ErrorCode::LimitExceeded, format!("{field}: {count} {unit} is more than the limit of {most}")))
}
