//! Checks a translation against its source.

pub(crate) mod failure;
pub(crate) mod pair;

pub use failure::{Component, FailureCode};
