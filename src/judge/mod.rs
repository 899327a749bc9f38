//! Tier 3: a language model, reached over HTTP or through the caller's function, rules on doubtful claims.
//!
//! A [`Client`] lives as long as its verifier and holds what checks share. Each check borrows it as a [`Session`]
//! with its own [`Transport`], the only part that knows the runtime.

mod batch;
mod cache;
mod cap;
mod client;
mod exchange;
mod failure;
mod options;
mod prompt;
mod provider;
mod refusal;
pub mod relay;
mod reply;
mod slots;
#[cfg(test)]
mod tests;
mod transport;

pub use client::{Client, Session};
pub use options::{JudgeOptions, Provider};
pub use transport::{HttpRequest, HttpResponse, Interruption, Transport};
