//! A claim, a question or a passage, read once for every rule.

use std::cell::OnceCell;
use std::rc::Rc;

use super::cells::concepts;
use crate::base::Span;
use crate::field::Vicinity;
use crate::text::{Sentence, Word, WordSet, english, words};
use crate::value::{self, Date, Kind, Locale, Mention, Period};

/// A short text and its words. What most rules do not need is worked out on first use.
pub struct Wording {
    /// What it says.
    pub text: String,
    /// The words of `text`.
    pub words: Vec<Word>,
    pub(super) values: OnceCell<Vec<Mention>>,
    locale: Locale,
    marked_words: OnceCell<Rc<[Word]>>,
    concepts: OnceCell<Vec<String>>,
}

impl Wording {
    /// Reads a text.
    pub fn new(text: String, locale: Locale) -> Self {
        let words = words(&text);
        Self { text, words, locale, values: OnceCell::new(), marked_words: OnceCell::new(), concepts: OnceCell::new() }
    }

    /// Its numbers, dates and codes.
    pub fn values(&self) -> &[Mention] {
        self.values.get_or_init(|| value::read(&self.text, &self.locale))
    }

    /// Its words with their punctuation.
    pub fn sentence(&self) -> Sentence<'_> {
        let words = self.marked_words.get_or_init(|| Sentence::whole(&self.text).words);
        Sentence { text: &self.text, words: Rc::clone(words) }
    }

    /// What its words could name in a table, with "q2" for "the second quarter".
    pub fn concepts(&self) -> &[String] {
        self.concepts.get_or_init(|| {
            // The digits of an amount name nothing.
            let mut unfigured = self.text.clone();
            let is_amount = |kind| matches!(kind, Kind::Money | Kind::Percent | Kind::Measure | Kind::Time);
            for Mention { span, .. } in self.values().iter().filter(|value| is_amount(value.kind())) {
                unfigured.replace_range(span.start..span.end, &" ".repeat(span.len()));
            }
            concepts(&unfigured).into_iter().chain(self.values().iter().filter_map(quarter)).collect()
        })
    }

    /// Up to `count` content words on either side of one of its values.
    pub fn words_near(&self, value: &Mention, count: usize) -> Vec<&Word> {
        let sentence = self.sentence();
        let near = Vicinity::of(&sentence, self.values(), value.extent).nearest_words(&sentence, count);
        self.words.iter().filter(|word| near.iter().any(|near| near.span == word.span)).collect()
    }

    /// The words that follow a span.
    pub fn words_after(&self, span: Span) -> &[Word] {
        &self.words[self.words.partition_point(|word| word.span.start < span.end)..]
    }

    /// Whether a word is part of one of its values.
    pub fn is_value(&self, word: &Word) -> bool {
        self.values().iter().any(|value| value.extent.overlaps(word.span))
    }

    /// Whether it has a word with this stem.
    pub fn has_stem(&self, stem: &str) -> bool {
        self.words.iter().any(|word| word.stem() == stem)
    }

    /// Whether it has every word of a name, which is given as stems and is not empty.
    pub fn names(&self, stems: &[String]) -> bool {
        !stems.is_empty() && stems.iter().all(|stem| self.has_stem(stem))
    }

    /// Whether it has a word of the set, as it is listed.
    pub fn has_any(&self, set: &WordSet) -> bool {
        self.words.iter().any(|word| set.contains(&word.term))
    }

    /// The same in any form.
    pub fn has_form_of(&self, set: &WordSet) -> bool {
        self.words.iter().any(|word| set.has_stem(word.stem()))
    }

    /// Whether it has one of the pronouns, alone or as in "you've".
    pub fn speaks_of(&self, pronouns: &[&str]) -> bool {
        self.words.iter().filter_map(|word| word.term.split('\'').next()).any(|word| pronouns.contains(&word))
    }

    /// Whether it starts with "He", "It" or the like.
    pub fn opens_with_pronoun(&self) -> bool {
        self.words.first().is_some_and(|word| english::is_pronoun(&word.term))
    }

    /// Whether it denies something.
    pub fn is_negative(&self) -> bool {
        self.words.iter().any(|word| english::is_negation(&word.term))
    }
}

/// "q2" for a date that is a second quarter.
pub fn quarter(value: &Mention) -> Option<String> {
    let Date { period: Period::Quarter, month, .. } = value.date()? else { return None };
    Some(format!("q{}", month?.div_ceil(3)))
}
