//! A claim, and which of its words and values the evidence should have.

use std::ops::Deref;

use super::{Wording, framing};
use crate::base::Span;
use crate::text::{Word, english, line_mark_length};
use crate::value::{Locale, Mention};

crate::word_sets!("words.txt": LEANING);

/// A statement to be checked. Its wording has no list mark, emphasis marks or opening that adds nothing.
pub struct Claim {
    /// The statement as it was given.
    pub statement: String,
    pub(super) wording: Wording,
}

impl Claim {
    /// Reads a statement.
    pub fn new(statement: &str, locale: Locale) -> Self {
        let plain = statement.replace("**", "").replace('`', "");
        let mark = line_mark_length(&plain).filter(|_| !plain.contains('\n')).unwrap_or(0);
        let mut wording = Wording::new(framing::without_lead(&plain[mark..]).to_owned(), locale);
        let Wording { text, words, .. } = &mut wording;
        let pointers: Vec<Span> =
            (0..words.len()).filter(|&at| framing::is_pointer(words, at)).map(|at| words[at].span).collect();
        words.iter_mut().filter(|word| pointers.contains(&word.span)).for_each(|word| word.is_content = false);
        // "One of the best" counts nothing, and neither does "passage 2".
        let is_figure = |Mention { span, .. }: &Mention| {
            !span.of(text).eq_ignore_ascii_case("one") && !pointers.iter().any(|pointer| pointer.overlaps(*span))
        };
        wording.values = crate::value::read(text, &locale).into_iter().filter(is_figure).collect::<Vec<_>>().into();
        Self { statement: statement.to_owned(), wording }
    }

    /// The content words that evidence should have: not values, negations or framing.
    pub fn key_words(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| self.is_key(word))
    }

    /// Whether the word is one of [`Self::key_words`].
    pub fn is_key(&self, word: &Word) -> bool {
        word.is_content
            && !english::is_negation(&word.term)
            && !framing::is_framing(word.stem())
            && !self.is_value(word)
    }

    /// Its key words and its numbers.
    pub fn telling_words(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| self.is_key(word) || word.term.starts_with(char::is_numeric))
    }

    /// Whether a passage has all its key words.
    pub fn is_restated_by(&self, passage: &Wording) -> bool {
        self.key_words().all(|word| passage.has_stem(word.stem()))
    }

    /// Whether it speaks to the user.
    pub fn is_about_user(&self) -> bool {
        self.speaks_of(&["you", "your"])
    }

    /// Whether it leans on the conversation: it speaks to the user, or of "it" or "that".
    pub fn refers_back(&self) -> bool {
        self.has_any(&LEANING)
    }
}

impl Deref for Claim {
    type Target = Wording;

    fn deref(&self) -> &Wording {
        &self.wording
    }
}
