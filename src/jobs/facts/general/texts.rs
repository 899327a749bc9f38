//! Fields that hold words, where the text gives those very words, and whether it asserts what it gives.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Column, SUPPOSED, Scene, best_by};
use crate::field::Claimed;
use crate::guard::{self, Objection, Qualifier};
use crate::jobs::facts::{FactCode, Fault, Marked, Pattern};
use crate::text::{english, key_words};
use crate::value::Locale;

/// Words after which a state is yet to come.
pub static AHEAD: Pattern = Pattern::new(
    "(will|'ll|you'll|we'll|it'll|should|to|can|may|must|cannot|can't|won't) ~ | (once|when|until|before|after|as soon as) ~ ~",
);

impl Scene<'_, '_> {
    /// Confirms each run of terms that spells a field's value, the longest first.
    pub fn confirm_texts(&mut self) {
        let (sentence, mut found) = (self.sentence, Vec::new());
        for &column in &self.columns {
            let runs = sentence.find_spelling(&column.spelling).into_iter();
            found.extend(runs.filter(|run| is_value(sentence, run, column)).map(|run| (run, column)));
        }
        found.sort_by_key(|(run, _)| (Reverse(run.len()), run.start));
        for namesakes in found.chunk_by(|a, b| a.0 == b.0) {
            let run = namesakes[0].0.clone();
            if run.clone().all(|at| self.check.is_open(at)) {
                self.settle_text(run, namesakes.iter().map(|&(_, column)| column).collect());
            }
        }
    }

    /// Enters the outcome of terms that give the value of one of `columns`.
    pub fn settle_text(&mut self, run: Range<usize>, columns: Vec<&Column>) {
        let (sentence, at) = (self.sentence, run.start);
        let owns = columns.iter().filter(|column| self.is_own(at, column));
        let best = best_by(owns.map(|&column| (column.naming(sentence, sentence.clause(at)), column)));
        let Some(&column) = best.first() else {
            let own = self.own_instead(at, columns[0]).filter(|_| !sentence.denies(run.clone()));
            if let Some(own) = own.filter(|own| !own.is_listed() && !own.is_subjects_name) {
                self.check.reject(run, Fault::against(FactCode::WrongSubject, own.field));
            }
            return;
        };
        let is_state = column.is_state() || column.is_listed();
        if is_state && sentence.led_by(at, &SUPPOSED) || column.is_state() && sentence.follows(at, &AHEAD) {
            return;
        }
        if is_state && !column.is_negative() && sentence.denies(run.clone()) {
            if key_words(sentence.written(run.clone())) == column.words && self.is_plainly_said(&run) {
                self.check.reject(run, Fault::against(FactCode::FalseStatement, column.field));
            }
            return;
        }
        let objection = self.objection(&run, column);
        if matches!(objection, Some(Qualifier::Lookalike | Qualifier::Disowned | Qualifier::Rate)) {
            self.settle_objection(&run, column, true);
        } else if best.len() > 1 || !self.reject_swapped_end(&run, column) {
            self.check.confirm(run, &column.field.path);
        }
    }

    /// Why the terms do not plainly state the field's value. The guard reads the text here, as elsewhere the evidence.
    pub fn objection(&self, terms: &Range<usize>, column: &Column) -> Option<Qualifier> {
        let field = Claimed::new(&column.key, column.field.value, Locale::default());
        let text = format!("{} {}", column.key.words.join(" "), self.sentence.written(terms.clone()));
        // A plan, a remark or "instead of" still gives that value.
        let stands = |objection: &Objection| match objection.qualifier {
            Qualifier::Negated => !matches!(objection.cue.as_str(), "instead" | "rather"),
            other => !matches!(other, Qualifier::Planned | Qualifier::Ordered | Qualifier::Remarked),
        };
        let claim = guard::Claim { field: Some(&field), stands: &stands, ..guard::Claim::new(&text) };
        Some(guard::objection_in(&self.sentence.plain(), self.sentence.span(terms.clone()), &claim)?.qualifier)
    }

    /// Enters the outcome of terms that the guard objects to, and says whether it did.
    ///
    /// `is_true` says that their words alone agree with the field.
    pub fn settle_objection(&mut self, terms: &Range<usize>, column: &Column, is_true: bool) -> bool {
        let code = match self.objection(terms, column) {
            None => return false,
            Some(Qualifier::Lookalike) => FactCode::ValueMismatch,
            Some(Qualifier::Rate) if column.key.own.has_any("hour day week month quarter year") => {
                FactCode::ValueMismatch
            }
            Some(Qualifier::Disowned) if is_true => FactCode::FalseStatement,
            Some(_) => {
                self.check.leave(terms.clone(), "The text does not plainly state this value.");
                return true;
            }
        };
        self.check.reject(terms.clone(), Fault::against(code, column.field));
        true
    }
}

/// Whether terms that spell a value are that value: "in" is no state of Indiana, and a subject's name states nothing.
fn is_value(sentence: &Marked, run: &Range<usize>, column: &Column) -> bool {
    const SHORTEST_WORD: usize = 3;
    let written = sentence.written(run.clone());
    let is_slight = written.len() < SHORTEST_WORD || english::is_stop_word(sentence.word(run.start));
    let is_spelt_so = column.text().trim_end_matches(['+', '-', '−', '#']) == written.trim_end_matches(['+', '#']);
    let is_as_stored = is_spelt_so && run.start > 0 && written != "I";
    let cuts_value = sentence.covering(run.start).is_some_and(|(terms, _)| terms.len() > 1) && !column.is_identifier();
    run.len() > 1 || sentence.name(run.start).is_none() && (!is_slight || is_as_stored) && !cuts_value
}
