//! Fields that hold words, where the text gives those very words.

use std::cmp::Reverse;
use std::ops::Range;

use super::column::Column;
use super::scene::best_by;
use super::{General, SUPPOSED, Scene, Spoken};
use crate::guard::Qualifier;
use crate::jobs::facts::check::{Check, Fault};
use crate::jobs::facts::reading::{Marked, Pattern, TermKind};
use crate::jobs::facts::report::FactCode;
use crate::text::{english, key_words};

/// Words after which a state is yet to come.
pub static AHEAD: Pattern = Pattern::new(
    "(will|'ll|you'll|we'll|it'll|should|to|can|may|must|cannot|can't|won't) ~ | (once|when|until|before|after|as soon as) ~ ~",
);

impl<'a> General<'a> {
    /// Confirms each run of terms that spells a field's value, the longest first.
    pub(super) fn confirm_texts(&self, check: &mut Check, scene: &Scene<'_, 'a>, _: &Spoken) {
        let sentence = check.sentence;
        let mut found: Vec<(Range<usize>, &Column)> = Vec::new();
        for &column in &scene.columns {
            let runs = scene.find(sentence, &column.spelling).into_iter();
            found.extend(runs.filter(|run| is_value(sentence, run, column)).map(|run| (run, column)));
        }
        found.sort_by_key(|(run, _)| (Reverse(run.len()), run.start));
        for namesakes in found.chunk_by(|a, b| a.0 == b.0) {
            let run = namesakes[0].0.clone();
            if run.clone().all(|at| check.is_open(at)) {
                self.settle_text(check, scene, run, namesakes.iter().map(|&(_, column)| column).collect());
            }
        }
    }

    /// Enters the outcome of terms that give the value of one of `columns`.
    pub(super) fn settle_text(&self, check: &mut Check, scene: &Scene, run: Range<usize>, columns: Vec<&Column>) {
        let (sentence, written) = (check.sentence, check.sentence.written(run.clone()));
        let owns = columns.iter().copied().filter(|column| self.own_instead(check, run.start, scene, column).is_none());
        let best = best_by(owns, |column| scene.naming(sentence, sentence.clause(run.start), column));
        let Some(&column) = best.first() else {
            let own = self.own_instead(check, run.start, scene, columns[0]).filter(|_| !sentence.denies(run.clone()));
            if let Some(own) = own.filter(|own| !own.is_listed() && !own.is_subjects_name) {
                check.reject(run, Fault::against(FactCode::WrongSubject, own.field, written));
            }
            return;
        };
        let is_state = column.is_state() || column.is_listed();
        let is_denied = is_state && !column.is_negative() && sentence.denies(run.clone());
        if is_state
            && (sentence.led_by(run.start, &SUPPOSED) || column.is_state() && sentence.follows(run.start, &AHEAD))
        {
            return;
        }
        if is_denied {
            let is_same_form = key_words(written) == column.words;
            if is_same_form && self.is_plainly_said(check, scene, run.clone()) {
                check.reject(run, Fault::against(FactCode::FalseStatement, column.field, written));
            }
            return;
        }
        let objection = check.objection(run.clone(), column).map(|found| found.qualifier);
        let is_objected = matches!(objection, Some(Qualifier::Lookalike | Qualifier::Disowned | Qualifier::Rate))
            && check.settle_objection(run.clone(), column, true);
        if !is_objected && (best.len() > 1 || !self.reject_swapped_end(check, scene, run.clone(), column)) {
            check.confirm(run, &column.field.path);
        }
    }
}

/// Whether terms that spell a value are that value: "in" is no state of Indiana, and a subject's name states nothing.
fn is_value(sentence: &Marked, run: &Range<usize>, column: &Column) -> bool {
    const SHORTEST_WORD: usize = 3;
    let written = sentence.written(run.clone());
    let is_slight =
        run.len() == 1 && (written.len() < SHORTEST_WORD || english::is_stop_word(sentence.word(run.start)));
    let is_as_stored = column
        .field
        .value
        .as_str()
        .is_some_and(|own| own.trim_end_matches(['+', '-', '−', '#']) == written.trim_end_matches(['+', '#']))
        && run.start > 0
        && written != "I";
    let is_name = run.len() == 1 && matches!(sentence.terms[run.start].kind, TermKind::Name(_));
    let cuts_value = |(terms, _): &(Range<usize>, _)| {
        terms.start < run.end && run.start < terms.end && run.len() == 1 && terms.len() > 1 && !column.is_identifier()
    };
    !is_name && (!is_slight || is_as_stored) && !sentence.values.iter().any(cuts_value)
}
