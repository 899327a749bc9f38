//! A normalised word that remembers where it came from.

use std::ops::Range;

use super::Token;

#[derive(Default)]
pub(super) struct Word {
    pub text: String,
    /// For each byte of `text`, the bytes of the caller's text.
    origins: Vec<Range<usize>>,
}

impl Word {
    pub fn push(&mut self, character: char, origin: Range<usize>) {
        self.text.push(character);
        self.origins.resize(self.text.len(), origin);
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.origins.clear();
    }

    /// The token that `bytes` of the word spell.
    pub fn token(&self, id: u32, bytes: Range<usize>) -> Token {
        Token { id, span: self.origins[bytes.start].start..self.origins[bytes.end - 1].end }
    }
}
