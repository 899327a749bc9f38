//! Whether a word in a text is a form of a word in a glossary.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::language_files;
use crate::text::{WordSet, fold};

/// From lines of `language|endings of nouns and adjectives|endings of verbs`.
static ENDINGS: LazyLock<FxHashMap<&str, Endings>> = LazyLock::new(|| {
    let set = |endings: &str| endings.split(' ').map(fold).chain([String::new()]).collect();
    let rows = language_files::text("jobs/translation/glossary/endings.txt").lines().filter_map(|line| {
        let (language, rest) = line.split_once('|')?;
        let (nominal, verbal) = rest.split_once('|')?;
        Some((language, Endings { nominal: set(nominal), verbal: set(verbal) }))
    });
    rows.collect()
});

const MIN_STEM: usize = 3;
/// The most that a word's ending may change in a language without a list.
const UNLISTED_ENDING: usize = 3;

crate::word_sets!("words.txt": pub(crate) COMPOUNDING, AGGLUTINATING, PREFIXES, SUFFIXES, PARTICLES, ASPECT_PREFIXES, ARABIC_CLITICS, HEBREW_CLITICS, STEM_CHANGES);

/// How far a word may stray from its glossary form. The reading that raises no alarm gets the benefit of the doubt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Latitude {
    /// Number and case only: for finding a source term or a forbidden one.
    Strict,
    /// Also verb forms, changed stems and compounds: for finding a required term.
    Wide,
}

struct Endings {
    nominal: FxHashSet<String>,
    verbal: FxHashSet<String>,
}

/// The word formation of one language.
#[derive(Clone, Copy)]
pub(crate) struct Inflection<'a> {
    language: &'a str,
    is_wide: bool,
    endings: Option<&'static Endings>,
}

impl<'a> Inflection<'a> {
    pub fn new(language: &'a str, latitude: Latitude) -> Self {
        Self { language, is_wide: latitude == Latitude::Wide, endings: ENDINGS.get(language) }
    }

    /// Whether the language's endings are listed, rather than guessed at.
    pub fn is_known(self) -> bool {
        self.endings.is_some() || matches!(self.language, "zh" | "ja" | "ko" | "th" | "vi")
    }

    /// What every form of the term starts with.
    pub fn fixed_start(self, term: &str) -> &str {
        let end = term.char_indices().nth(MIN_STEM).map_or(term.len(), |(at, _)| at);
        if self.is_wide || matches!(self.language, "ar" | "he") { "" } else { &term[..end] }
    }

    /// Whether the folded `word` is a form of the folded `term`.
    pub fn matches(self, term: &str, word: &str) -> bool {
        if term == word {
            return true;
        }
        if term.ends_with(char::is_numeric) {
            return false;
        }
        match self.language {
            "ar" => self.follows_clitic(&ARABIC_CLITICS, term.strip_prefix("ال").unwrap_or(term), word),
            "he" => self.follows_clitic(&HEBREW_CLITICS, term, word),
            _ if self.is_inflected(term, word) => true,
            "ru" | "uk" | "pl" | "cs" if self.is_other_aspect(term, word) => true,
            _ => self.is_wide && (self.has_changed_stem(term, word) || self.is_compound(term, word)),
        }
    }

    /// A separable verb's particle and the rest: "anmelden" is also "melden Sie sich an".
    pub fn separate(self, term: &str) -> Option<(&str, &str)> {
        let is_germanic = matches!(self.language, "de" | "nl");
        let particle = PARTICLES.iter().take_while(|_| is_germanic).find(|particle| term.starts_with(particle))?;
        let verb = &term[particle.len()..];
        (verb.len() > MIN_STEM && verb.ends_with('n')).then_some((particle, verb))
    }

    /// A Slavic verb takes a prefix for a finished action.
    fn is_other_aspect(self, term: &str, word: &str) -> bool {
        let is_verb = ["ть", "ти", "ac", "ic", "yc", "ovat"].iter().any(|ending| term.ends_with(ending));
        is_verb && self.is_wide && self.follows_clitic(&ASPECT_PREFIXES, term, word)
    }

    fn follows_clitic(self, clitics: &WordSet, term: &str, word: &str) -> bool {
        let mut rests = clitics.iter().filter_map(|clitic| word.strip_prefix(clitic)).chain([word]);
        rests.any(|word| word == term || self.is_inflected(term, word))
    }

    fn is_ending(self, ending: &str) -> bool {
        match self.endings {
            Some(Endings { nominal, verbal }) => nominal.contains(ending) || self.is_wide && verbal.contains(ending),
            None if self.is_wide => ending.chars().count() <= UNLISTED_ENDING,
            None => matches!(ending, "" | "s"),
        }
    }

    /// Whether the two are one stem with two endings.
    fn is_inflected(self, term: &str, word: &str) -> bool {
        let shared: usize = term.chars().zip(word.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
        if shared == term.len() && AGGLUTINATING.contains(self.language) && (self.is_wide || self.language == "ko") {
            return true;
        }
        let least = if self.is_wide { MIN_STEM.min(term.chars().count().saturating_sub(1)).max(2) } else { MIN_STEM };
        let ends = term.char_indices().map(|(at, _)| at).chain([term.len()]).skip(least).take_while(|&at| at <= shared);
        let mut endings = ends.map(|at| (&term[at..], &word[at..]));
        endings.any(|(from, to)| self.is_ending(from) && self.is_ending(to) && self.may_swap(from, to))
    }

    /// English only adds its endings, except for "y": "new" is not a form of "news".
    fn may_swap(self, from: &str, to: &str) -> bool {
        self.language != "en" || self.is_wide || matches!((from, to), ("", "s" | "es") | ("y", "ies"))
    }

    fn has_changed_stem(self, term: &str, word: &str) -> bool {
        if term.chars().next() != word.chars().next() && !word.starts_with("ge") {
            return false;
        }
        let word = self.without_infix(term, word);
        let changes = STEM_CHANGES.lines().filter_map(|line| line.strip_prefix(self.language)?.strip_prefix(": "));
        let changes = changes.flat_map(|line| line.split(' ').filter_map(|change| change.split_once('>')));
        let mut changed = changes.flat_map(|(from, to)| {
            let places = term.rmatch_indices(from).take(2).filter(|(at, _)| *at > 0);
            places.map(move |(at, _)| [&term[..at], to, &term[at + from.len()..]].concat())
        });
        // Short stems do not survive a change recognisably.
        self.is_inflected(term, &word)
            || self.doubles_consonant(term, &word)
            || term.chars().count() > MIN_STEM && changed.any(|stem| self.is_inflected(&stem, &word))
    }

    fn doubles_consonant(self, term: &str, word: &str) -> bool {
        let doubled = term.chars().last().and_then(|last| word.strip_prefix(term)?.strip_prefix(last));
        doubled.is_some_and(|ending| !ending.is_empty() && self.is_ending(ending))
    }

    /// A participle or infinitive without its "ge" or "zu": "angemeldet" gives "anmeldet".
    fn without_infix(self, term: &str, word: &str) -> String {
        let particle = self.separate(term).map_or("", |(particle, _)| particle);
        let rest = word.strip_prefix(particle).filter(|_| matches!(self.language, "de" | "nl") && term.ends_with('n'));
        let rest = rest.and_then(|rest| rest.strip_prefix("ge").or(rest.strip_prefix("zu")));
        rest.map_or_else(|| word.to_owned(), |rest| [particle, rest].concat())
    }

    /// Whether `word` is a compound with `term` as one of its parts.
    fn is_compound(self, term: &str, word: &str) -> bool {
        if !COMPOUNDING.contains(self.language) || term.len() < MIN_STEM {
            return false;
        }
        let stem = ["en", "e", "o", "a", "um"].iter().find_map(|ending| term.strip_suffix(ending));
        let stem = stem.filter(|stem| stem.len() > MIN_STEM).unwrap_or(term);
        word.match_indices(stem).any(|(at, _)| {
            let (before, after) = (&word[..at], &word[at + stem.len()..]);
            let starts_part = before.is_empty() || before.len() >= MIN_STEM && !PREFIXES.contains(before);
            let ends_part = self.is_ending(after) || after.len() >= MIN_STEM && !SUFFIXES.contains(after);
            starts_part && (word.ends_with(term) || ends_part)
        })
    }
}
