//! The text layer under every job. Positions are byte spans of the original text until a result is written.

pub mod assertion;
mod document;
pub mod english;
mod fold;
mod index;
mod key;
pub mod language;
pub mod markdown;
pub mod names;
mod passage;
mod quote;
mod readable;
mod reference;
mod script;
mod select;
mod sentence;
mod span;
pub mod structure;
mod token;
pub mod unicode;
mod word_set;

pub use document::Document;
pub use fold::{fold, fold_into};
pub use index::{WordIndex, spelling};
pub use key::key_words;
pub use markdown::line_mark_length;
pub use passage::Passage;
pub use quote::quote;
pub use reference::Reference;
pub use script::Script;
pub use select::{Hit, content_stems, select, select_where};
pub use sentence::sentences;
pub use span::{Span, Utf16Map};
pub use token::{Token, TokenKind, is_unspaced, scan, terms, tokens};
pub use word_set::WordSet;
