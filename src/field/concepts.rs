//! Keys and labels reduced to what they mean, so that `qty`, "Quantity" and "No. of units" compare equal.

use std::sync::LazyLock;

use super::lexicon::{self, Relation};
use crate::text::{WordSet, english, key_words};
use crate::value;

const LONGEST_PHRASE: usize = 4;
/// A longer label or key is compared on its opening words.
const MAX_WORDS: usize = 24;

crate::word_sets!("words.txt": CONTRASTS, DOCUMENTS, FILLERS, GENERICS, ISSUERS, PRINCIPALS, ROLES, UNSTEMMED);

/// The meaningful words of a key or label: canonical, stemmed, each once, in order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Concepts(Vec<String>);

/// What a concept does in a label.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Says only what sort of value it is: "date", "name".
    Generic,
    /// Names the document itself: "invoice".
    Document,
    /// Names a party: "tenant".
    Role,
    /// Makes it another field altogether: "due", "previous", the 2 of "line 2".
    Contrast,
    /// Anything else.
    Topic,
}

/// Whether a concept says how large the unit of a figure is, as in "Revenue ($000)".
pub fn is_scale(concept: &str) -> bool {
    matches!(concept, "thousand" | "million" | "billion" | "000" | "000s" | "mn" | "bn")
}

fn concept_of(word: &str) -> String {
    if UNSTEMMED.contains(word) { word.to_owned() } else { english::stem(word) }
}

/// Whether a concept is that of one of the plain, space-separated words.
pub fn is_one_of(concept: &str, words: &str) -> bool {
    // A stem starts as its word does, so few words need stemming.
    let mut alike = words.split_ascii_whitespace().filter(|word| word.bytes().take(2).eq(concept.bytes().take(2)));
    alike.any(|word| word == concept || concept_of(word) == concept)
}

/// The same for a list of words.
pub fn is_in(words: &WordSet, concept: &str) -> bool {
    let is_stem = || words.has_stem(concept) && !UNSTEMMED.has_stem(concept);
    if UNSTEMMED.contains(concept) { words.contains(concept) } else { is_stem() }
}

/// The class of a concept.
pub fn class(concept: &str) -> Class {
    match concept {
        _ if is_in(&GENERICS, concept) => Class::Generic,
        _ if is_in(&DOCUMENTS, concept) => Class::Document,
        _ if is_in(&ROLES, concept) => Class::Role,
        _ if is_in(&CONTRASTS, concept) || concept.len() == 1 || concept.contains(char::is_numeric) => Class::Contrast,
        _ => Class::Topic,
    }
}

/// Whether the role is that of whoever wrote the document.
pub fn is_issuer(role: &str) -> bool {
    is_in(&ISSUERS, role)
}

/// Whether the role is that of whoever the document is about.
pub fn is_principal(role: &str) -> bool {
    is_in(&PRINCIPALS, role)
}

impl Concepts {
    /// Reads a key, label, heading or title.
    pub fn of(label: &str) -> Self {
        let mut words = key_words(&without_asides(label));
        words.truncate(MAX_WORDS);
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["from"] => return Self::stems("sender"),
            ["to"] => return Self::stems("recipient"),
            _ => {}
        }
        let mut concepts = Self::default();
        let mut rest = &words[..];
        while let Some(first) = rest.first() {
            let synonym = |length: usize| Some((length, lexicon::usual_label(&rest.get(..length)?.join(" "))?));
            let (length, wording) = (1..=LONGEST_PHRASE).rev().find_map(synonym).unwrap_or((1, first));
            concepts = concepts.with(&Self::stems(wording));
            rest = &rest[length..];
        }
        concepts
    }

    /// The concepts of words that are already canonical.
    pub fn stems(words: &str) -> Self {
        let telling = words.split(' ').filter(|word| !english::is_stop_word(word) && !FILLERS.contains(word));
        Self(telling.map(concept_of).collect())
    }

    /// A single concept.
    pub fn only(concept: &str) -> Self {
        Self(vec![concept.to_owned()])
    }

    /// Each concept.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `concept` is among them.
    pub fn has(&self, concept: &str) -> bool {
        self.iter().any(|own| own == concept)
    }

    /// Whether the concept of any of the plain, space-separated words is among them.
    pub fn has_any(&self, words: &str) -> bool {
        self.iter().any(|concept| is_one_of(concept, words))
    }

    /// The last party named.
    pub fn role(&self) -> Option<&str> {
        self.iter().rfind(|concept| class(concept) == Class::Role)
    }

    /// These and the others.
    #[must_use]
    pub fn with(mut self, others: &Self) -> Self {
        for concept in others.iter() {
            if !self.has(concept) {
                self.0.push(concept.to_owned());
            }
        }
        self
    }

    /// Those that pass the test.
    #[must_use]
    pub fn keeping(&self, keep: impl Fn(&str) -> bool) -> Self {
        Self(self.iter().filter(|concept| keep(concept)).map(str::to_owned).collect())
    }

    /// The labels that may stand in for these, best first.
    pub fn fallbacks(&self) -> &'static [Self] {
        static TABLE: LazyLock<Vec<(Concepts, Vec<Concepts>)>> = LazyLock::new(|| {
            let read = |labels: &[&str]| labels.iter().copied().map(Concepts::of).collect();
            lexicon::entries(Relation::Fallback).map(|(key, labels)| (Concepts::of(key), read(labels))).collect()
        });
        let is_same = |key: &Self| key.0.len() == self.0.len() && key.iter().all(|concept| self.has(concept));
        TABLE.iter().find(|(key, _)| is_same(key)).map_or(&[], |(_, labels)| labels)
    }
}

/// The label without a rate or currency, which qualify its value, and with its signs spelled out.
fn without_asides(label: &str) -> String {
    let is_code = |word: &str| {
        word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase()) && value::currency(word).is_some()
    };
    let is_aside = |word: &str| (word.ends_with('%') && word.len() > 1) || (word.len() < label.len() && is_code(word));
    let words = label.split([' ', '(', ')']).filter(|word| !is_aside(word));
    words.collect::<Vec<_>>().join(" ").replace('#', " no ").replace('%', " rate ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wordings_of_one_field_agree() {
        let keys = ["invoiceNumber", "qty", "tax", "buyer", "birth_date"];
        for (key, label) in keys.into_iter().zip(["Inv. #", "Quantity", "VAT (20%)", "Bill To", "D.O.B."]) {
            assert_eq!(Concepts::of(key), Concepts::of(label));
        }
    }

    #[test]
    fn the_classes_hold_what_the_stemmer_gives() {
        let roles = "applicant beneficiary borrower customer employee employer insured licensee passenger payee provider recipient spouse";
        let contrasts =
            "additional alternative arrival average change delivery departure early estimated middle received previous";
        let documents = "booking invoice issue lease policy purchase quote transaction";
        for (words, expected) in [(roles, Class::Role), (contrasts, Class::Contrast), (documents, Class::Document)] {
            for word in words.split(' ') {
                assert_eq!(Concepts::of(word).iter().map(class).collect::<Vec<_>>(), [expected], "{word}");
            }
        }
    }
}
