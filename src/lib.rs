//! Checks what a language model wrote against the evidence it was given.
//!
//! The modules are layers, and each may use only those declared before it. Every job reads its input through the same
//! ones.

pub mod base;

pub mod value;

pub mod text;

pub mod document;

pub mod field;

pub mod guard;

pub mod cascade;

pub mod judge;

pub mod jobs;

#[cfg(target_arch = "wasm32")]
mod wasm;
