//! Tokens, words and sentences. Positions are byte spans of the original text until a result is written.

pub mod english;
mod fold;
mod key;
pub mod language;
pub mod markdown;
mod notation;
mod quote;
mod reference;
mod reply;
mod script;
mod sentence;
mod split;
#[cfg(test)]
mod tests;
mod token;
mod truth;
mod word;
mod word_set;

pub use fold::{fold, fold_into};
pub use key::{key_words, plain_key};
pub use markdown::line_mark_length;
pub use notation::{lookalike, opposed_notation};
pub use quote::quote;
pub use reference::Reference;
pub use reply::json_in_reply;
pub use script::Script;
pub use sentence::{Sentence, SpeechAct, is_connective, opens_statement};
pub use split::sentences;
pub use token::{Token, TokenKind, is_unspaced, scan, terms, tokens};
pub use truth::{opening_truth, truth};
pub use word::{Word, words};
pub use word_set::WordSet;
