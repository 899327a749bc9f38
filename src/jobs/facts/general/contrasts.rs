//! Words that give a field's status, colour or material, or another in its place.

use std::ops::Range;

use super::texts::AHEAD;
use super::{Column, SUPPOSED, Scene};
use crate::field::contrasts::{MEMBERS, Member};
use crate::jobs::facts::{FactCode, Fault, Pattern};
use crate::text::english;

static LABEL_END: Pattern = Pattern::new(": | =");

/// Terms, the member that they word, a field of the same set, and that field's own member.
type Wording<'g> = (Range<usize>, &'static Member, &'g Column<'g>, &'static Member);

impl<'g> Scene<'g, '_> {
    /// Each wording of a set that one of the fields belongs to, the longest first.
    fn wordings(&self) -> Vec<Wording<'g>> {
        let mut found = Vec::new();
        for (column, own) in self.texts().flat_map(|column| column.members.iter().map(move |&own| (column, own))) {
            for said in MEMBERS.iter().filter(|said| said.set == own.set) {
                let runs = said.places(self.sentence.len(), |at| self.sentence.word(at));
                found.extend(runs.into_iter().map(|run| (run, said, column, own)));
            }
        }
        found.sort_by_key(|(run, ..)| (std::cmp::Reverse(run.len()), run.start));
        found
    }

    /// Whether a wording is denied, if it is open and stated of the field. "Did not go through" has its own denial.
    fn is_denied(&self, (run, said, column, _): &Wording) -> Option<bool> {
        let (sentence, at) = (self.sentence, run.start);
        let is_ahead = said.is_state() && sentence.follows(at, &AHEAD) && !sentence.is_negated(at);
        let is_stated = !is_ahead && !sentence.led_by(at, &SUPPOSED) && self.is_own(at, column);
        let is_denied =
            || !run.clone().any(|at| english::is_negation(sentence.word(at))) && sentence.denies(run.clone());
        (is_stated && run.clone().all(|at| self.check.is_open(at))).then(is_denied)
    }

    /// Confirms the other wordings of a field's value, and the denials of what it rules out.
    pub fn confirm_synonyms(&mut self) {
        let found = self.wordings();
        for wording @ (run, said, column, own) in &found {
            let is_part = found.iter().any(|(other, ..)| other.len() > run.len() && other.contains(&run.start));
            let is_true = own.implies(said);
            if !is_part && (is_true || said.is_state()) && self.is_denied(wording) == Some(!is_true) {
                self.check.confirm(run.clone(), &column.field.path);
            }
        }
    }

    /// Rejects another member of its set in the place of a field that the text leaves out.
    pub fn reject_contrasts(&mut self) {
        let sentence = self.sentence;
        for wording @ (run, said, column, own) in &self.wordings() {
            let (at, is_denied) = (run.start, own.implies(said));
            if self.is_spoken(column) || self.is_denied(wording) != Some(is_denied) {
                continue;
            }
            // A key such as `refunded_at` may bear the word out, and a list need not be complete.
            let has_key = |other: &&Column| *other.field.value != false && other.has_word(sentence.word(at));
            let is_elsewhere = run.len() == 1 && said.is_state() && self.columns.iter().any(has_key);
            let is_in_name = sentence.is_stranger(at) && at > 0 && !column.is_name_like();
            let is_plain = !is_denied || said.is_state() || self.is_plainly_said(run);
            if is_plain && !is_elsewhere && !is_in_name && !self.is_no_claim(at) {
                let is_sure = !said.is_state() && !is_denied && !column.is_listed();
                self.reject_in_place_of(run.clone(), FactCode::ValueMismatch, column, is_sure);
            }
        }
    }

    /// Rejects other words in the place of such a field: after its label, or as the head of its term of art.
    pub fn reject_other_words(&mut self) {
        let (sentence, unspoken) = (self.sentence, self.unspoken_texts());
        let fault = |column: &Column| Fault::against(FactCode::ValueMismatch, column.field);
        for column in unspoken.iter().filter(|column| !column.is_subjects_name && column.is_name_like()) {
            // "A tornado warning" for "Tornado Watch".
            let [modifier, head] = &column.words[..] else { continue };
            let is_other = |&at: &usize| {
                let is_phrase = matches!(sentence.before(at), "a" | "an" | "the") && !sentence.is_content(at + 2);
                let is_plain = || self.is_plain_word(at) && self.is_plain_word(at + 1);
                sentence.word(at) == modifier && is_phrase && is_plain() && !self.knows(at + 1)
            };
            if let Some(at) = sentence.all().find(is_other).filter(|_| sentence.first(sentence.all(), head).is_none()) {
                self.check.reject(at..at + 2, fault(column).fixed_by(Some(column.words.join(" "))));
            }
        }
        for column in unspoken.iter().filter(|column| column.members.is_empty() && !column.labels[0].is_empty()) {
            let label = &column.labels[0];
            let start = sentence.concepts().windows(label.len()).position(|run| run == label);
            let Some(at) = start.and_then(|start| sentence.match_from(start + label.len(), &LABEL_END)) else {
                continue;
            };
            if self.is_plain_word(at) && !self.knows(at) && !sentence.is_negated(at) {
                self.check.reject(at..at + 1, fault(column));
            }
        }
    }

    fn is_plain_word(&self, at: usize) -> bool {
        self.check.is_open(at) && self.sentence.is_content(at) && !self.sentence.is_stranger(at)
    }
}
