//! One sentence under the general rules: the fields that it may be about, and whose they are.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Column;
use crate::jobs::facts::{Check, Engine, Entry, FactCode, Fault, Marked, Pattern, ROOT, Referent, patterns};
use crate::value::Kind;

patterns!("phrases/scene.txt": NAMED_AFTER, COUNTED, FRONTED, IN_PASSING, REFERS_BACK, REPORTS);

/// What is worked out once for a sentence.
pub struct Scene<'g, 'a> {
    pub engine: &'g Engine<'a>,
    pub sentence: &'g Marked<'g>,
    pub check: Check<'g>,
    /// The fields that it is compared with.
    pub columns: Vec<&'g Column<'g>>,
    /// Whether the rule pack has read it first.
    pub is_game: bool,
    /// The rows that it names by their day, each with the term that does.
    rows: Vec<(usize, usize)>,
    spoken: &'g RefCell<Spoken>,
}

/// The fields and subjects that a text has given so far, rightly or wrongly.
#[derive(Default)]
pub struct Spoken {
    paths: FxHashSet<String>,
    /// Every name of each subject that was named, and the words of each statement that agrees.
    names: FxHashSet<String>,
}

impl<'g, 'a> Scene<'g, 'a> {
    pub fn new(engine: &'g Engine<'a>, check: Check<'g>, spoken: &'g RefCell<Spoken>) -> Self {
        let (sentence, mut subjects) = (check.sentence, engine.inventory.subjects.clone());
        for subject in sentence.all().filter_map(|at| sentence.subject(at)) {
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        let columns: Vec<&Column> = subjects.into_iter().flat_map(|subject| engine.table(subject).leading()).collect();
        let days = sentence.values.iter().filter(|(_, value)| matches!(value.kind(), Kind::Date | Kind::Weekday));
        let rows = days.filter_map(|(terms, day)| {
            let mut rows = columns.iter().filter(|own| own.is_subjects_name && own.subject != ROOT && own.holds(day));
            Some((terms.start, rows.next().filter(|_| rows.next().is_none())?.subject))
        });
        Self { engine, sentence, check, rows: rows.collect(), columns, is_game: engine.sport.is_some(), spoken }
    }

    /// Notes what the sentence has given.
    pub fn note_spoken(&self) {
        let (sentence, Spoken { paths, names }) = (self.sentence, &mut *self.spoken.borrow_mut());
        let add = |set: &mut FxHashSet<String>, text: &str| {
            if !set.contains(text) {
                set.insert(text.to_owned());
            }
        };
        self.check.entries.iter().filter_map(Entry::path).for_each(|path| add(paths, path));
        let agreeing = self.check.entries.iter().filter(|own| own.agrees()).map(|own| own.span.of(sentence.text));
        agreeing.filter(|words| words.starts_with(char::is_uppercase)).for_each(|words| add(names, words));
        let subjects = sentence.all().filter_map(|at| sentence.subject(at));
        subjects.flat_map(|subject| &self.engine.record.subjects[subject].names).for_each(|name| add(names, name));
    }

    /// Whether the text has given this field.
    pub fn is_spoken(&self, column: &Column) -> bool {
        let Spoken { paths, names } = &*self.spoken.borrow();
        paths.contains(&column.field.path) || column.field.value.as_str().is_some_and(|text| names.contains(text))
    }

    /// The fields that hold words.
    pub fn texts(&self) -> impl Iterator<Item = &'g Column<'g>> {
        self.columns.iter().copied().filter(|column| column.is_text())
    }

    /// Those of them that the text has not given.
    pub fn unspoken_texts(&self) -> Vec<&'g Column<'g>> {
        self.texts().filter(|column| !self.is_spoken(column)).collect()
    }

    /// Whether the word at `at`, in any form, is anywhere in the record.
    pub fn knows(&self, at: usize) -> bool {
        self.engine.knows(self.sentence.word(at))
    }

    /// Whether every sentence is compared with the field, which is so unless it is of one of the rule pack's subjects.
    pub fn is_general(&self, column: &Column) -> bool {
        self.engine.inventory.subjects.contains(&column.subject)
    }

    /// Whether term `at` is about another game than the record's.
    pub fn is_elsewhere(&self, at: usize) -> bool {
        self.engine.sport.as_ref().is_some_and(|sport| sport.is_elsewhere(self.sentence, at))
    }

    /// The rows that are named by their day among the terms.
    fn rows_in(&self, terms: Range<usize>) -> impl Iterator<Item = usize> {
        self.rows.iter().filter(move |(at, _)| terms.contains(at)).map(|&(_, row)| row)
    }

    /// The row that term `at` is about: the one that its clause names by its day, or else the last before it.
    fn row_at(&self, at: usize) -> Option<usize> {
        let clause = self.sentence.clause(at);
        let mut own = self.rows_in(clause.clone());
        let row = own.next().or_else(|| self.rows_in(0..clause.start).last());
        row.filter(|_| own.next().is_none())
    }

    /// The subject that a bare number counts: "6 Linen Napkins".
    pub fn counted(&self, terms: &Range<usize>) -> Option<usize> {
        let is_bare = terms.len() == 1 && self.sentence.number(terms.start).is_some();
        self.sentence.subject(self.sentence.match_from(terms.end, &COUNTED).filter(|_| is_bare)? - 1)
    }

    /// The subjects whose fields a value may be, the likeliest first. None, if it is an outsider's.
    pub fn subjects_at(&self, terms: &Range<usize>) -> Vec<usize> {
        let (sentence, engine) = (self.sentence, self.engine);
        let after = sentence.match_from(terms.end, &NAMED_AFTER).map(|end| end - 1);
        let is_named = |at: &usize| sentence.name(*at).is_some() && !sentence.follows(*at, &IN_PASSING);
        let named = after.or_else(|| (0..terms.start).rev().find(|at| is_named(at) || self.is_outsider(*at)));
        let fronted = || (terms.end..sentence.len()).find(is_named).filter(|_| sentence.starts(0, &FRONTED));
        let row = self.row_at(terms.start).filter(|_| named.is_none_or(|at| sentence.subject(at) == Some(ROOT)));
        if let Some(subject) = self.counted(terms).or(row) {
            return engine.record.lineage(subject).collect();
        }
        let Some(at) = named.or_else(fronted) else {
            let focus = self.check.focus.thing.and_then(Referent::id);
            let recalled = focus.filter(|_| sentence.has(0..terms.start, &REFERS_BACK));
            let all = [recalled, Some(engine.inventory.main_subject), Some(ROOT), focus];
            let mut subjects: Vec<usize> = all.into_iter().flatten().collect();
            subjects.dedup();
            return subjects;
        };
        // "Cloud margin" is that part's own, and not the whole's for want of one.
        let is_attribute = sentence.word(at + 1) == "'s" || engine.table(ROOT).names(sentence.concept(at + 1));
        let is_own = is_attribute && sentence.word(at) == "@thing" || after.is_some();
        let lineage = sentence.subject(at).into_iter().flat_map(|subject| engine.record.lineage(subject));
        lineage.take(if is_own { 1 } else { usize::MAX }).collect()
    }

    /// Whether the word at `at` names something outside the record as the subject of a verb: "Globex reported".
    pub fn is_outsider(&self, at: usize) -> bool {
        let (sentence, engine) = (self.sentence, self.engine);
        let is_field = || self.knows(at) || engine.table(engine.inventory.main_subject).names(sentence.concept(at));
        sentence.is_stranger(at) && sentence.starts(at + 1, &REPORTS) && !is_field()
    }

    /// The field that the one row which a statement names has in place of `column`, where that is another row's.
    pub fn own_instead(&self, at: usize, column: &Column) -> Option<&'g Column<'g>> {
        let list = |subject: usize| self.engine.record.path(subject).rsplit_once('/').map(|(list, _)| list);
        let statement = self.sentence.statement(at);
        let named = statement.clone().filter_map(|at| self.sentence.subject(at)).chain(self.rows_in(statement));
        let mut rows = named.filter(|&subject| subject != ROOT && list(subject) == list(column.subject));
        let row = rows.next().filter(|&row| row != column.subject && rows.all(|other| other == row))?;
        self.engine.table(row).leading().iter().find(|own| own.field.keys == column.field.keys)
    }

    /// Whether the field is of the row that the statement of term `at` names, if that names one.
    pub fn is_own(&self, at: usize, column: &Column) -> bool {
        self.own_instead(at, column).is_none()
    }

    /// Rejects terms that stand in the place of a field, and offers its value for them if that `is_sure`.
    pub fn reject_in_place_of(&mut self, terms: Range<usize>, code: FactCode, column: &Column, is_sure: bool) {
        let fix = is_sure.then(|| column.in_style_of(self.sentence.written(terms.clone())));
        self.check.reject(terms, Fault::against(code, column.field).fixed_by(fix));
    }
}

/// The items with the highest score.
pub fn best_by<T, S: Ord + Copy>(scored: impl Iterator<Item = (S, T)>) -> Vec<T> {
    let scored: Vec<(S, T)> = scored.collect();
    let best = scored.iter().map(|&(score, _)| score).max();
    scored.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, item)| item).collect()
}
