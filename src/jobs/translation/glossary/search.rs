//! Finds a term of one or more words in a text.

use super::inflection::{Inflection, Latitude};
use crate::base::Span;
use crate::jobs::translation::Side;
use crate::text::{Script, TokenKind, Word, fold, words};

/// Other words that may stand among those of a required term.
const SLACK: usize = 3;
/// How far a separable verb's particle may be from it.
const PARTICLE_REACH: usize = 20;
/// Words of a term that are this short are articles and prepositions, which contract and change.
const FUNCTION_WORD_CHARS: usize = 3;

/// A text, indexed for looking terms up.
pub(super) struct Index<'a> {
    side: &'a Side<'a>,
    /// Each distinct word with its positions, in alphabetical order.
    vocabulary: Vec<(&'a str, Vec<usize>)>,
}

impl<'a> Index<'a> {
    pub fn new(side: &'a Side<'a>) -> Self {
        let term = |at: &usize| side.words()[*at].term.as_str();
        let mut positions: Vec<usize> = (0..side.words().len()).collect();
        positions.sort_by_key(term);
        let runs = positions.chunk_by(|a, b| term(a) == term(b));
        Self { side, vocabulary: runs.map(|run| (term(&run[0]), run.to_vec())).collect() }
    }

    /// The vocabulary from `start` on.
    fn words_from(&self, start: &str) -> &[(&'a str, Vec<usize>)] {
        &self.vocabulary[self.vocabulary.partition_point(|(word, _)| *word < start)..]
    }

    /// The positions of a word as it is.
    fn exactly(&self, term: &str) -> &[usize] {
        self.words_from(term).first().filter(|(word, _)| *word == term).map_or(&[], |(_, positions)| positions)
    }

    /// The positions of the forms of one word, in order.
    fn positions(&self, term: &str, inflection: Inflection) -> Vec<usize> {
        let start = inflection.fixed_start(term);
        let candidates = self.words_from(start).iter().take_while(|(word, _)| word.starts_with(start));
        let forms = candidates.filter(|(word, _)| inflection.matches(term, word));
        let mut positions: Vec<usize> = forms.flat_map(|(_, positions)| positions).copied().collect();
        positions.sort_unstable();
        positions
    }

    /// Where an English word stands with "-ed" or "-ing", which may or may not be the term that was meant.
    pub fn participle(&self, term: &str) -> Option<Span> {
        let stem = fold(term.trim_end_matches('e'));
        let doubled = stem.chars().chain(stem.chars().last()).collect();
        let forms = [stem, doubled].into_iter().flat_map(|stem: String| [format!("{stem}ed"), format!("{stem}ing")]);
        let first = forms.filter_map(|form| self.exactly(&form).first()).min()?;
        Some(self.side.words()[*first].span)
    }

    /// Where the term's words stand in a row, in order.
    pub fn phrase(&self, term: &str) -> Vec<Span> {
        self.run(&words(term), Inflection::new(self.side.language, Latitude::Strict), term.contains(is_break))
    }

    fn run(&self, parts: &[Word], inflection: Inflection, may_break: bool) -> Vec<Span> {
        let Some(first) = parts.first() else { return Vec::new() };
        // An ideograph has no other form, so the rarest of them can lead the search.
        let ideographs = parts.iter().zip(0..).filter(|(part, _)| part.kind == TokenKind::Ideograph);
        let places = ideographs.map(|(part, skipped)| (self.exactly(&part.term), skipped));
        let starts = match places.min_by_key(|(positions, _)| positions.len()) {
            Some((positions, skipped)) => positions.iter().filter_map(|at| at.checked_sub(skipped)).collect(),
            None => self.positions(&first.term, inflection),
        };
        let runs = starts.into_iter().filter_map(|at| self.side.words().get(at..at + parts.len()));
        runs.filter(|run| parts.iter().zip(*run).all(|(part, word)| inflection.matches(&part.term, &word.term)))
            .map(|run| run[0].span.join(run[parts.len() - 1].span))
            .filter(|span| may_break || parts.len() == 1 || !span.of(self.side.text).contains(is_break))
            .collect()
    }

    /// Whether the text uses the term in any form that grammar may call for.
    pub fn uses(&self, term: &str) -> bool {
        let inflection = Inflection::new(self.side.language, Latitude::Wide);
        let parts = words(term);
        if parts.iter().any(|part| part.kind == TokenKind::Ideograph) {
            return !self.run(without_okurigana(&parts), inflection, true).is_empty();
        }
        let joined: String = parts.iter().map(|part| part.term.as_str()).collect();
        if parts.is_empty() || !self.phrase(term).is_empty() || !self.positions(&joined, inflection).is_empty() {
            return true;
        }
        if let Some((particle, verb)) = inflection.separate(&joined).filter(|_| parts.len() == 1) {
            let positions = [verb, particle].map(|word| self.positions(word, inflection));
            return are_near(&positions, PARTICLE_REACH);
        }
        let is_content = |part: &&Word| {
            part.term.chars().count() > FUNCTION_WORD_CHARS || !part.span.of(term).starts_with(char::is_lowercase)
        };
        let mut needed: Vec<&Word> = parts.iter().filter(is_content).collect();
        if needed.len() < 2 {
            needed = parts.iter().collect();
        }
        let positions: Vec<_> = needed.iter().map(|part| self.positions(&part.term, inflection)).collect();
        are_near(&positions, parts.len() - 1 + SLACK)
    }
}

fn is_break(c: char) -> bool {
    ".,;:!?。、，".contains(c)
}

/// Whether some position of the first list has one of every other list within `reach`.
fn are_near(positions: &[Vec<usize>], reach: usize) -> bool {
    let is_near = |list: &Vec<usize>, at: usize| {
        list.get(list.partition_point(|&other| other + reach < at)).is_some_and(|&other| other <= at + reach)
    };
    positions[0].iter().any(|&at| positions[1..].iter().all(|list| is_near(list, at)))
}

/// A Japanese term without the ending that conjugates, or the long vowel that spellings disagree on.
fn without_okurigana(parts: &[Word]) -> &[Word] {
    let ends_with =
        |ending: &str| parts.iter().rev().zip(ending.chars().rev()).all(|(part, c)| part.term.starts_with(c));
    let has_kanji = parts.iter().any(|part| part.term.starts_with(|c| Script::of(c) == Some(Script::Han)));
    let dropped = match () {
        () if parts.len() > 2 && ends_with("する") => 2,
        () if parts.len() > 3 && ends_with("ー") => 1,
        () if has_kanji && ["う", "く", "す", "つ", "む", "る", "ふ", "い"].into_iter().any(ends_with) => 1,
        () => 0,
    };
    &parts[..parts.len() - dropped]
}
