//! The text layer under every job. Positions are byte spans of the original text until a result is written.

mod span;

pub use span::{Span, Utf16Map};
