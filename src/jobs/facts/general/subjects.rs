//! Whose fields the words at a place may be.

use std::ops::Range;

use super::column::Column;
use super::{General, Scene};
use crate::jobs::facts::check::Check;
use crate::jobs::facts::reading::{Marked, Pattern, Role};
use crate::jobs::facts::record::ROOT;

static NAMED_AFTER: Pattern = Pattern::new("_? _? (for|from|in|at|by) (the|its)? @thing");
static COUNTED: Pattern = Pattern::new("(x|of the)? @thing");
static FRONTED: Pattern = Pattern::new("at | for | with | weighing | priced | rated");
static IN_PASSING: Pattern = Pattern::new("(than|unlike|like|versus|vs|against|beat|beats|replaces|replacing) the?");
static REFERS_BACK: Pattern = Pattern::new("^ (it|its|they|their|he|his|she|her|this|that|these)");
static REPORTS: Pattern =
    Pattern::new("'s | reported | posted | earned | generated | had | has | costs | weighs | sells | employs");

/// The subject that a bare number counts: "6 Linen Napkins".
pub fn counted(sentence: &Marked, terms: &Range<usize>) -> Option<usize> {
    let is_bare = terms.len() == 1 && sentence.number(terms.start).is_some();
    sentence.name(sentence.match_from(terms.end, &COUNTED).filter(|_| is_bare)? - 1)?.id()
}

impl<'a> General<'a> {
    /// The subjects whose fields a value may be, the likeliest first. None, if it is an outsider's.
    pub(super) fn subjects_at(&self, check: &Check, terms: Range<usize>, scene: &Scene) -> Vec<usize> {
        let sentence = check.sentence;
        if let Some(subject) = counted(sentence, &terms) {
            return self.record.lineage(subject).collect();
        }
        let after = sentence.match_from(terms.end, &NAMED_AFTER).map(|end| end - 1).filter(|_| !terms.is_empty());
        let is_named = |at: &usize| sentence.name(*at).is_some() && !sentence.follows(*at, &IN_PASSING);
        let named =
            after.or_else(|| (0..terms.start).rev().find(|at| is_named(at) || self.is_outsider(check, *at, scene)));
        let fronted =
            || (terms.end..sentence.len()).find(is_named).filter(|_| sentence.starts(0, &FRONTED) && !terms.is_empty());
        let row = scene.row_at(sentence, terms.start).filter(|_| named.is_none_or(|at| self.is_whole(sentence, at)));
        if let Some(row) = row {
            return self.record.lineage(row).collect();
        }
        let Some(at) = named.or_else(fronted) else {
            let focus = check.focus.thing.and_then(|thing| thing.id());
            let is_recalled = sentence.has(0..terms.start, &REFERS_BACK);
            let first = focus.filter(|_| is_recalled).into_iter().chain([self.main_subject, ROOT]);
            let mut subjects: Vec<usize> = first.chain(focus).collect();
            subjects.dedup();
            return subjects;
        };
        let Some((subject, role)) = sentence.name(at).and_then(|name| Some((name.id()?, name.role))) else {
            return Vec::new();
        };
        // "Cloud margin" is that part's own, and not the whole's for want of one.
        let is_attribute = sentence.word(at + 1) == "'s" || self.table(ROOT).names(scene.concept(at + 1));
        self.record
            .lineage(subject)
            .take(if is_attribute && role == Role::Thing || after.is_some() { 1 } else { usize::MAX })
            .collect()
    }

    fn is_whole(&self, sentence: &Marked, at: usize) -> bool {
        sentence.name(at).and_then(|name| name.id()) == Some(ROOT)
    }

    /// Whether the word at `at` names something outside the record as the subject of a verb: "Globex reported".
    pub(super) fn is_outsider(&self, check: &Check, at: usize, scene: &Scene) -> bool {
        let sentence = check.sentence;
        sentence.is_stranger(at)
            && sentence.starts(at + 1, &REPORTS)
            && !self.knows(sentence.word(at))
            && !self.table(self.main_subject).names(scene.concept(at))
    }

    /// The field that the one row which a statement names has in place of `column`, where that is another row's.
    pub(super) fn own_instead<'g>(
        &'g self,
        check: &Check,
        at: usize,
        scene: &Scene,
        column: &Column,
    ) -> Option<&'g Column<'a>> {
        let (sentence, subjects) = (check.sentence, &self.record.subjects);
        let list = |subject: usize| subjects[subject].path.rsplit_once('/').map(|(list, _)| list);
        let statement = sentence.statement(at);
        let named = statement.clone().filter_map(|at| sentence.name(at)?.id()).chain(scene.rows_in(statement));
        let mut rows = named.filter(|&subject| subject != ROOT && list(subject) == list(column.subject));
        let row = rows.next().filter(|&row| row != column.subject && rows.all(|other| other == row))?;
        self.table(row).leading().iter().find(|own| own.field.keys == column.field.keys)
    }
}
