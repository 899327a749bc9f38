//! Which version of a figure a key holds, and what prose calls that figure.

use super::lexicon::prose_concept;
use crate::text::{WordSet, english};

crate::word_sets!("words.txt": CHANGE, EMPTY, FORECAST, PRIOR);

/// Which version of a figure is meant. A field and a value must agree in this before their names are compared.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Aspect {
    /// The figure itself.
    #[default]
    Present,
    /// What it was before.
    Prior,
    /// How far it moved.
    Change,
    /// What it is expected to be.
    Forecast,
}

impl Aspect {
    /// The aspect that the words of a key mark.
    pub fn of(words: &[String]) -> Self {
        let has = |set: &WordSet| words.iter().any(|word| set.contains(word));
        let marks = [(&FORECAST, Self::Forecast), (&CHANGE, Self::Change), (&PRIOR, Self::Prior)];
        marks.into_iter().find(|(set, _)| has(set)).map_or(Self::Present, |(_, aspect)| aspect)
    }
}

/// The concepts by which prose names the figure that the words of a key hold, whatever its aspect.
pub fn naming_concepts(words: &[String]) -> Vec<String> {
    let is_marker = |word: &str| {
        PRIOR.contains(word) && !matches!(word, "msrp" | "rrp") || CHANGE.contains(word) || FORECAST.contains(word)
    };
    let is_period =
        |word: &str| matches!(word, "year" | "quarter" | "period" | "month") && Aspect::of(words) != Aspect::Present;
    let names =
        |word: &&String| !(EMPTY.contains(word) || english::is_stop_word(word) || is_marker(word) || is_period(word));
    let concepts: Vec<String> = words.iter().filter(names).map(|word| prose_concept(word)).collect();
    if concepts.is_empty() { words.iter().filter(|word| *word == "total").cloned().collect() } else { concepts }
}
