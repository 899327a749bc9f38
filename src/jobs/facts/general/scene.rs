//! One sentence as the general rules search it, and the fields that it may be about.

use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};

use super::General;
use super::column::{Column, Content};
use crate::field::lexicon::prose_concept;
use crate::jobs::facts::check::Check;
use crate::jobs::facts::reading::{Marked, TermKind};
use crate::jobs::facts::record::ROOT;
use crate::text::{english, fold, key_words};
use crate::value::Kind;

/// What is worked out once for a sentence.
pub struct Scene<'g, 'a> {
    /// The concept of each term; empty for what is not a word.
    pub concepts: Vec<String>,
    /// The fields that it is compared with.
    pub columns: Vec<&'g Column<'a>>,
    /// The rows that it names by their day, each with the term that does.
    rows: Vec<(usize, usize)>,
    /// The stems of all its terms run together, and where each term starts in them.
    spelling: OnceCell<(String, Vec<usize>)>,
}

/// The stems of a text's words run together, so that `ON_TIME` is "on time" and `wifi` is "Wi-Fi".
pub fn spelling(text: &str) -> String {
    key_words(text).iter().map(|word| english::stem(word)).collect()
}

impl<'a> General<'a> {
    pub(super) fn scene<'g>(&'g self, check: &Check) -> Scene<'g, 'a> {
        let sentence = check.sentence;
        let concept = |at: usize| {
            let is_word = sentence.name(at).is_none()
                && sentence.terms[at].kind != TermKind::Mark
                && !english::is_stop_word(sentence.word(at));
            match sentence.word(at) {
                // A key may have one: `sunday_roast`.
                "@weekday" => prose_concept(&fold(sentence.written(at..at + 1))),
                word if is_word => prose_concept(word),
                _ => String::new(),
            }
        };
        let mut subjects = self.inventory.subjects.clone();
        for subject in (0..sentence.len()).filter_map(|at| sentence.name(at)?.id()) {
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        let columns: Vec<&Column> = subjects.into_iter().flat_map(|subject| self.table(subject).leading()).collect();
        let days = sentence.values.iter().filter(|(_, value)| matches!(value.kind(), Kind::Date | Kind::Weekday));
        let rows = days.filter_map(|(terms, day)| {
            let is_title = |column: &&&Column| column.is_subjects_name && column.subject != ROOT;
            let mut rows = columns.iter().filter(is_title).filter(|column| column.holds(day));
            Some((terms.start, rows.next().filter(|_| rows.next().is_none())?.subject))
        });
        let rows = rows.collect();
        Scene { concepts: (0..sentence.len()).map(concept).collect(), columns, rows, spelling: OnceCell::new() }
    }
}

impl<'g, 'a> Scene<'g, 'a> {
    /// The concept of the term at `at`, or nothing past the end.
    pub fn concept(&self, at: usize) -> &str {
        self.concepts.get(at).map_or("", String::as_str)
    }

    /// The rows that are named by their day among the terms.
    pub fn rows_in(&self, terms: Range<usize>) -> impl Iterator<Item = usize> {
        self.rows.iter().filter(move |(at, _)| terms.contains(at)).map(|&(_, row)| row)
    }

    /// The row that term `at` is about: the one that its clause names by its day, or else the last before it.
    pub fn row_at(&self, sentence: &Marked, at: usize) -> Option<usize> {
        let clause = sentence.clause(at.min(sentence.len() - 1));
        let mut own = self.rows_in(clause.clone());
        match (own.next(), own.next()) {
            (None, _) => self.rows_in(0..clause.start).last(),
            (row, None) => row,
            _ => None,
        }
    }

    /// The fields that hold words.
    pub fn texts(&self) -> impl Iterator<Item = &'g Column<'a>> {
        self.columns.iter().copied().filter(|column| matches!(column.content, Content::Text(_)))
    }

    /// Each run of terms that has a [`spelling`].
    pub fn find(&self, sentence: &Marked, wanted: &str) -> Vec<Range<usize>> {
        let (joined, starts) = self.spelling.get_or_init(|| {
            let (mut joined, mut starts) = (String::new(), vec![0]);
            for at in 0..sentence.len() {
                joined.push_str(&spelling(sentence.written(at..at + 1)));
                starts.push(joined.len());
            }
            (joined, starts)
        });
        let run = |(offset, _): (usize, &str)| {
            let start = starts.iter().rposition(|&start| start == offset)?;
            Some(start..starts.iter().position(|&end| end == offset + wanted.len())?)
        };
        if wanted.is_empty() { Vec::new() } else { joined.match_indices(wanted).filter_map(run).collect() }
    }

    /// How many words of a field's name stand among the terms, in full or as the key abbreviates them.
    pub fn naming(&self, sentence: &Marked, terms: Range<usize>, column: &Column) -> usize {
        const ABBREVIATION: RangeInclusive<usize> = 3..=4;
        let is_said = |concept: &&String| {
            let abbreviates = |at| ABBREVIATION.contains(&concept.len()) && sentence.word(at).starts_with(*concept);
            terms.clone().any(|at| self.concepts[at] == **concept || !self.concepts[at].is_empty() && abbreviates(at))
        };
        let best = column.labels.iter().map(|label| label.iter().filter(is_said).count()).max();
        best.unwrap_or(0) + column.qualifiers.iter().filter(is_said).count()
    }
}

/// The items with the highest score.
pub fn best_by<T: Copy>(items: impl Iterator<Item = T>, score: impl Fn(T) -> usize) -> Vec<T> {
    let scored: Vec<(usize, T)> = items.map(|item| (score(item), item)).collect();
    let best = scored.iter().map(|&(score, _)| score).max();
    scored.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, item)| item).collect()
}
