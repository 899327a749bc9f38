//! Sentence boundaries for the streaming gate, so that JavaScript needs no splitter of its own.

use serde::{Deserialize, Serialize};

use crate::base::{Result, Span, Utf16Map};
use crate::jobs::Options;
use crate::text;

/// Text to split.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SplitRequest {
    /// Any prose or Markdown.
    pub text: String,
}

/// Where the sentences are.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SplitResult {
    /// The UTF-16 start and end of each.
    pub sentences: Vec<(usize, usize)>,
}

/// Finds the sentences. It refuses nothing; the signature is that of a job.
pub fn sentences(request: &SplitRequest, _: &Options) -> Result<SplitResult> {
    let map = Utf16Map::new(&request.text);
    let offsets = |span: Span| (map.offset(span.start), map.offset(span.end));
    Ok(SplitResult { sentences: text::sentences(&request.text).into_iter().map(offsets).collect() })
}
