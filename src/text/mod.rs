//! Tokens, words and sentences. Positions are byte spans of the original text until a result is written.

pub mod english;
mod fold;
mod key;
pub mod language;
pub mod markdown;
mod notation;
mod quote;
mod reference;
mod script;
mod sentence;
mod token;
mod word_set;

pub use fold::{fold, fold_into};
pub use key::key_words;
pub use markdown::line_mark_length;
pub use notation::{lookalike, lookalike_caveat, opposed_notation};
pub use quote::quote;
pub use reference::Reference;
pub use script::Script;
pub use sentence::sentences;
pub use token::{Token, TokenKind, is_unspaced, scan, terms, tokens};
pub use word_set::WordSet;
