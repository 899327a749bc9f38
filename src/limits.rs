//! How much one request may hold. Past a limit it is refused whole, never cut short.

use crate::error::{Error, ErrorCode, Result};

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
