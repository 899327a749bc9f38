//! What a field is called and what a text calls it, reduced to concepts that compare equal.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::text::{WordSet, english, key_words};

/// Each line holds words that prose uses for one and the same field.
const SYNONYMS: &str = include_str!("synonyms.txt");
/// Abbreviations in keys, with the words that prose spells them out in.
const EXPANSIONS: [(&str, &str); 6] = [
    ("eps", "per share"),
    ("fcf", "free cash flow"),
    ("capex", "capital expenditure"),
    ("opex", "operating expenses"),
    ("arr", "recurring revenue"),
    ("mau", "monthly active users"),
];

static PRIOR: WordSet =
    WordSet::new("prior previous prev last old original list regular was compare msrp rrp ago py ly");
static CHANGE: WordSet = WordSet::new("growth change increase decrease delta yoy qoq");
static FORECAST: WordSet = WordSet::new("guidance forecast outlook expected projected target estimate next");
/// Words of a key that do not say what it holds.
static EMPTY: WordSet =
    WordSet::new("value amount count num number total is has pct percent percentage date time at on rate current");
/// Words that make another figure of the one they stand before.
static MODIFIERS: WordSet = WordSet::new("net gross operating adjusted free pretax organic recurring shipping per");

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

/// The concept of a folded word.
pub fn concept(word: &str) -> String {
    static HEADS: OnceLock<FxHashMap<String, String>> = OnceLock::new();
    let heads = HEADS.get_or_init(|| {
        let lines = SYNONYMS.lines().map(|line| (english::stem(line.split(' ').next().unwrap_or(line)), line));
        lines.flat_map(|(head, line)| line.split(' ').map(move |word| (english::stem(word), head.clone()))).collect()
    });
    let stem = english::stem(word);
    heads.get(&stem).cloned().unwrap_or(stem)
}

/// The aspect that the words of a key mark.
pub fn aspect_of(words: &[String]) -> Aspect {
    let has = |set: &WordSet| words.iter().any(|word| set.contains(word));
    match () {
        () if has(&FORECAST) => Aspect::Forecast,
        () if has(&CHANGE) => Aspect::Change,
        () if has(&PRIOR) => Aspect::Prior,
        () => Aspect::Present,
    }
}

/// The concepts among the words of a key that say what it holds.
pub fn naming_concepts(words: &[String]) -> Vec<String> {
    let is_marker = |word: &str| {
        PRIOR.contains(word) && !matches!(word, "msrp" | "rrp") || CHANGE.contains(word) || FORECAST.contains(word)
    };
    let is_period =
        |word: &str| aspect_of(words) != Aspect::Present && matches!(word, "year" | "quarter" | "period" | "month");
    let names =
        |word: &&String| !(EMPTY.contains(word) || english::is_stop_word(word) || is_marker(word) || is_period(word));
    words.iter().filter(names).map(|word| concept(word)).collect()
}

/// The concepts of the longer wording of an abbreviated key.
pub fn expansion(words: &[String]) -> Option<Vec<String>> {
    let (_, longer) = EXPANSIONS.iter().find(|(short, _)| words.iter().any(|word| word == short))?;
    Some(naming_concepts(&key_words(longer)))
}

/// Whether the word makes another figure even of a field that has no such word in its name.
pub fn is_other_figure(word: &str) -> bool {
    matches!(word, "adjusted" | "shipping" | "organic" | "recurring")
}

/// Whether the word picks out one figure among several with the same noun.
pub fn is_modifier(word: &str) -> bool {
    MODIFIERS.contains(word)
}
