//! What every layer stands on: errors, limits, spans, Unicode and decisions.

#[cfg(test)]
pub(crate) mod cases;
mod cause;
mod decision;
mod error;
mod fault;
pub mod json;
pub(crate) mod language_files;
pub mod limits;
pub mod logistic;
pub(crate) mod pointer;
mod span;
pub mod unicode;
pub mod work;

pub use cause::Cause;
pub use decision::{Decision, Evidence, JudgeTokens, Status, Tier, Usage, round_score};
pub use error::{Error, ErrorCode, Result};
pub use fault::{Fault, FaultCode};
pub use span::{Span, Utf16Map};
