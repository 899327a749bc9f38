//! A claim, read once for every check.

use super::framing;
use crate::base::Span;
use crate::text::{Word, english, line_mark_length, words};
use crate::value::{self, Locale, Mention};

/// A statement to be checked.
pub struct Claim {
    /// The statement without a list mark, emphasis marks or an opening that adds nothing.
    pub text: String,
    /// Its words.
    pub words: Vec<Word>,
    /// Its numbers, dates and codes.
    pub values: Vec<Mention>,
}

impl Claim {
    /// Reads a statement.
    pub fn new(statement: &str, locale: &Locale) -> Self {
        let plain = statement.replace("**", "").replace('`', "");
        let text =
            framing::without_lead(&plain[line_mark_length(&plain).filter(|_| !plain.contains('\n')).unwrap_or(0)..])
                .to_owned();
        let mut words = words(&text);
        let pointers: Vec<Span> =
            (0..words.len()).filter(|&at| framing::is_pointer(&words, at)).map(|at| words[at].span).collect();
        words.iter_mut().filter(|word| pointers.contains(&word.span)).for_each(|word| word.is_content = false);
        // "One of the best" counts nothing, and neither does "passage 2".
        let is_figure = |mention: &Mention| {
            !mention.span.of(&text).eq_ignore_ascii_case("one")
                && !pointers.iter().any(|pointer| pointer.overlaps(mention.span))
        };
        let values = value::read(&text, locale).into_iter().filter(is_figure).collect();
        Self { words, values, text }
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
            && !self.values.iter().any(|value| value.extent.overlaps(word.span))
    }

    /// Whether it has a word with this stem.
    pub fn has_stem(&self, stem: &str) -> bool {
        self.words.iter().any(|word| word.stem() == stem)
    }

    /// Whether it speaks to the user.
    pub fn is_about_user(&self) -> bool {
        self.words.iter().any(|word| matches!(word.term.split('\'').next(), Some("you" | "your")))
    }

    /// Whether it denies something.
    pub fn is_negative(&self) -> bool {
        self.words.iter().any(|word| english::is_negation(&word.term))
    }
}
