//! The text layer under every job. Positions are byte spans of the original text until a result is written.

pub mod english;
mod fold;
mod key;
pub mod language;
mod sentence;
mod span;
pub mod structure;
mod token;
mod word_set;

pub use fold::{fold, fold_into};
pub use key::key_words;
pub use sentence::{line_mark_length, sentences};
pub use span::{Span, Utf16Map};
pub use token::{Token, TokenKind, is_unspaced, scan, terms, tokens};
pub use word_set::WordSet;
