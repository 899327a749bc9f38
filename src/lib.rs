//! Checks what a language model wrote against the evidence it was given.
//!
//! Every job reads through one text layer ([`text`]) and one value reader, and decides through one [`cascade`].

pub mod answer;

pub mod binding;

pub mod cascade;

pub mod claims;

pub mod entities;

pub mod error;

pub mod extraction;

pub mod eval;

pub mod facts;

pub mod jobs;

mod json;

pub mod judge;

mod language_files;

pub mod limits;

pub mod options;

pub mod report;

mod pointer;
mod sort;

pub mod split;

pub mod subtitles;

pub mod text;

pub mod value;

pub mod translation;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use error::{Error, ErrorCode, Result};
pub use options::Options;
