//! A sentence's words apart from their form: the concepts that they name, and their stems.

use std::ops::Range;

use super::{Marked, TermKind};
use crate::field::lexicon::prose_concept;
use crate::text::{english, fold, key_words};

/// The stems of a text's words run together, so that `ON_TIME` is "on time" and `wifi` is "Wi-Fi".
pub fn spelling(text: &str) -> String {
    key_words(text).iter().map(|word| english::stem(word)).collect()
}

impl Marked<'_> {
    /// The concept of each term; empty for what is not a word.
    pub fn concepts(&self) -> &[String] {
        let concept = |at: usize| match (self.word(at), self.terms[at].kind) {
            // A key may have one: `sunday_roast`.
            ("@weekday", _) => prose_concept(&fold(self.written(at..at + 1))),
            (_, TermKind::Name(_) | TermKind::Mark) => String::new(),
            (word, _) if english::is_stop_word(word) => String::new(),
            (word, _) => prose_concept(word),
        };
        self.concepts.get_or_init(|| self.all().map(concept).collect())
    }

    /// The concept of the term at `at`, or nothing past the end.
    pub fn concept(&self, at: usize) -> &str {
        self.concepts().get(at).map_or("", String::as_str)
    }

    /// Each run of terms that has a [`spelling`].
    pub fn find_spelling(&self, wanted: &str) -> Vec<Range<usize>> {
        if wanted.is_empty() {
            return Vec::new();
        }
        let (joined, starts) = self.spelling.get_or_init(|| {
            let (mut joined, mut starts) = (String::new(), vec![0]);
            for at in self.all() {
                let (word, written) = (self.word(at), self.written(at..at + 1));
                let is_one_word = word == written && word.bytes().all(|byte| byte.is_ascii_lowercase());
                joined.push_str(&if is_one_word { english::stem(word) } else { spelling(written) });
                starts.push(joined.len());
            }
            (joined, starts)
        });
        let run = |(offset, _): (usize, &str)| {
            let start = starts.iter().rposition(|&start| start == offset)?;
            Some(start..starts.iter().position(|&end| end == offset + wanted.len())?)
        };
        joined.match_indices(wanted).filter_map(run).collect()
    }
}
