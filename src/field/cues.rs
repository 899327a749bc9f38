//! What a sentence about a key is likely to say, and how well the words around a value say it.

use super::concepts::{Class, Concepts, class};
use super::lexicon::{self, Relation};
use super::vicinity::BEFORE;
use super::{Key, Vicinity};
use crate::base::Span;
use crate::document::{Document, content_stems};
use crate::text::english;

/// How many words and marks before a value a cue may stand.
const REACH: usize = 16;
/// A small word such as "at" counts only this close before the value.
const PREPOSITION_REACH: usize = 2;

/// The words that point to one key.
pub struct Cues {
    /// For each telling word of the key, the stems that name it.
    names: Vec<Vec<String>>,
    /// Those, and the stems that only hint at the key.
    stems: Vec<String>,
    prepositions: Vec<&'static str>,
}

/// How well the words around a value name a key.
#[derive(Debug, Clone, Copy, Default)]
pub struct Naming {
    /// The worth of the cues near it; 0 if there are none.
    pub worth: i32,
    /// Every telling word of the key is among the value's own words.
    pub is_complete: bool,
}

impl Cues {
    /// The cues of a key. `hints` are the stems of any other words that the caller would say it with.
    pub fn new(key: &Key, hints: &[String]) -> Self {
        let is_telling = |concept: &str| class(concept) != Class::Generic && !matches!(concept, "year" | "period");
        let own = key.own.keeping(is_telling);
        let named = if own.is_empty() { key.above.keeping(is_telling) } else { own };
        let names: Vec<Vec<String>> = named.iter().map(lexicon::prose_stems).collect();
        let is_own =
            |word: &str| Concepts::stems(word).iter().all(|concept| key.own.has(concept) || named.has(concept));
        let phrases = lexicon::entries(Relation::Cue).filter(|(word, _)| is_own(word)).flat_map(|(_, phrases)| phrases);
        let (mut stems, mut prepositions) =
            ([&names.concat(), hints, &content_stems(&key.words.join(" "))].concat(), Vec::new());
        stems.retain(|stem| is_telling(stem) || hints.contains(stem));
        for phrase in phrases {
            prepositions.extend(phrase.rsplit(' ').next().filter(|word| english::is_stop_word(word)));
            stems.extend(content_stems(phrase).iter().flat_map(|stem| lexicon::prose_stems(stem)));
        }
        stems.extend(names.concat());
        stems.sort_unstable();
        stems.dedup();
        Self { names, stems, prepositions }
    }

    /// Whether the key has no telling word, as `amount` has none.
    pub fn is_vague(&self) -> bool {
        self.names.is_empty()
    }

    /// The stems that name the key, by which to look for passages.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.names.iter().flatten()
    }

    /// How many of the concepts of a label or heading are cues.
    pub fn count(&self, label: &Concepts) -> usize {
        label.iter().filter(|concept| self.has(concept)).count()
    }

    /// Whether a passage has any of the cues.
    pub fn are_in(&self, document: &Document<'_>, passage: usize) -> bool {
        document.has_any_stem(passage, &self.stems)
    }

    fn has(&self, stem: &str) -> bool {
        self.stems.binary_search_by(|own| own.as_str().cmp(stem)).is_ok()
    }

    /// How well the prose around `place` names the key.
    pub fn naming(&self, document: &Document<'_>, passage: usize, place: Span) -> Naming {
        let (words, span) = (document.words(), document.passages()[passage].span);
        let lead = words.within(Span::new(span.start.min(place.start), place.start)).rev().take(PREPOSITION_REACH);
        let is_led = lead.filter_map(|position| words.term(position)).any(|term| self.prepositions.contains(&term));
        let mut naming = Naming { worth: if is_led { BEFORE } else { 0 }, is_complete: false };
        if !self.are_in(document, passage) {
            return naming;
        }
        let sentence = document.sentence(span);
        let near = Vicinity::of(&sentence, document.values(passage), place);
        let find = |is_cue: &dyn Fn(&str) -> bool| {
            let is_near = |at: usize| at + REACH >= near.value.start && !near.value.contains(&at);
            near.find(|at| is_near(at) && is_cue(sentence.words[at].stem()), |_| true)
        };
        let is_name = |names: &[String], stem: &str| names.iter().any(|name| name == stem);
        let named: Vec<_> = self.names.iter().filter_map(|names| find(&|stem| is_name(names, stem))).collect();
        let hinted = find(&|stem| self.has(stem) && !self.names.iter().any(|names| is_name(names, stem)));
        naming.worth += named.iter().chain(&hinted).map(|(_, worth)| worth).sum::<i32>();
        naming.is_complete =
            !named.is_empty() && named.iter().filter(|(at, _)| *at >= near.before.start).count() == self.names.len();
        naming
    }
}
