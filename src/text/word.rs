//! One word of a claim or of its evidence.

use std::cell::OnceCell;

use super::{Token, TokenKind, english, scan};
use crate::base::Span;

/// A token with its folded form and stem.
pub struct Word {
    /// Where it stands.
    pub span: Span,
    /// Its folded form.
    pub term: String,
    /// What sort of token it is.
    pub kind: TokenKind,
    /// It is neither a stop word nor a sign.
    pub is_content: bool,
    /// It has a capital in mid-sentence.
    pub is_name: bool,
    stem: OnceCell<String>,
}

impl Word {
    /// Reads a token of `text`.
    pub fn new(text: &str, token: Token) -> Self {
        let Token { span, kind } = token;
        let term = token.term(text);
        let opens = || {
            let before = text[..span.start].trim_end_matches([' ', '"', '“', '(', '*']);
            let follows_mark = before.ends_with(['-', ')']) && before.len() < span.start && before.len() <= "(a)".len();
            before.is_empty() || before.ends_with(['.', ':', '!', '?']) || follows_mark
        };
        Self {
            is_content: token.is_significant() && kind != TokenKind::Symbol && !english::is_stop_word(&term),
            is_name: span.of(text).starts_with(char::is_uppercase) && !opens(),
            stem: OnceCell::new(),
            span,
            term,
            kind,
        }
    }

    /// What its inflections share.
    pub fn stem(&self) -> &str {
        let is_number = self.kind == TokenKind::Number;
        self.stem.get_or_init(|| if is_number { self.term.replace(',', "") } else { english::stem(&self.term) })
    }

    /// Has it compare as another folded word from now on.
    pub fn take_as(&mut self, term: &str) {
        (self.term, self.stem) = (term.to_owned(), OnceCell::new());
    }

    /// Whether it is a form that no ending makes from its stem: "wrote", "sent".
    pub fn is_irregular(&self) -> bool {
        !self.term.starts_with(self.stem().trim_end_matches(['i', 'e']))
    }
}

/// The words of `text`, without its punctuation.
pub fn words(text: &str) -> Vec<Word> {
    scan(text).filter(|token| token.is_significant()).map(|token| Word::new(text, token)).collect()
}
