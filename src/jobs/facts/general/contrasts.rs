//! Words that give a field's status, colour or material, or another in its place.

use std::ops::Range;

use super::column::Column;
use super::texts::AHEAD;
use super::{General, SUPPOSED, Scene, Spoken};
use crate::field::contrasts::{MEMBERS, Member};
use crate::jobs::facts::check::{Check, Fault};
use crate::jobs::facts::reading::{Marked, Pattern};
use crate::jobs::facts::report::FactCode;

static LABEL_END: Pattern = Pattern::new(": | =");

/// Where a sentence has one of a member's wordings.
fn places(member: &Member, sentence: &Marked) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    for wording in &member.wordings {
        let is_at = |&start: &usize| wording.iter().zip(start..).all(|(word, at)| sentence.word(at) == *word);
        places.extend((0..sentence.len()).filter(is_at).map(|start| start..start + wording.len()));
    }
    places
}

/// Terms, the member that they word, a field of the same set, and that field's own member.
type Mention<'g, 'a> = (Range<usize>, &'static Member, &'g Column<'a>, &'static Member);

/// Each wording of a set that one of the fields belongs to, the longest first.
fn mentions<'g, 'a>(check: &Check, scene: &Scene<'g, 'a>) -> Vec<Mention<'g, 'a>> {
    let mut found = Vec::new();
    for column in scene.texts() {
        for &own in &column.members {
            for said in MEMBERS.iter().filter(|said| said.set == own.set) {
                found.extend(places(said, check.sentence).into_iter().map(|run| (run, said, column, own)));
            }
        }
    }
    found.sort_by_key(|(run, ..)| (std::cmp::Reverse(run.len()), run.start));
    found
}

fn is_asserted(check: &Check, run: &Range<usize>, said: &Member) -> bool {
    let sentence = check.sentence;
    let is_ahead = said.is_state() && sentence.follows(run.start, &AHEAD) && !sentence.is_negated(run.start);
    run.clone().all(|at| check.is_open(at)) && !is_ahead && !sentence.led_by(run.start, &SUPPOSED)
}

/// Whether a word before a wording denies it. "Did not go through" has its own.
fn is_denied(sentence: &Marked, run: &Range<usize>) -> bool {
    !run.clone().any(|at| crate::text::english::is_negation(sentence.word(at))) && sentence.denies(run.clone())
}

impl<'a> General<'a> {
    /// Confirms the other wordings of a field's value, and the denials of what it rules out.
    pub(super) fn confirm_synonyms(&self, check: &mut Check, scene: &Scene<'_, 'a>, _: &Spoken) {
        let found = mentions(check, scene);
        for (run, said, column, own) in &found {
            let is_part = found.iter().any(|(other, ..)| other.len() > run.len() && other.contains(&run.start));
            let holds = own.implies(said) != is_denied(check.sentence, run) && (said.is_state() || own.implies(said));
            if holds
                && !is_part
                && is_asserted(check, run, said)
                && self.own_instead(check, run.start, scene, column).is_none()
            {
                check.confirm(run.clone(), &column.field.path);
            }
        }
    }

    /// A term of art with another head is another term: "a tornado warning" for "Tornado Watch".
    fn reject_other_term(&self, check: &mut Check, column: &Column) {
        let (sentence, [modifier, head]) = (check.sentence, &column.words[..]) else { return };
        let is_other = |&at: &usize| {
            let is_plain = |at: usize| check.is_open(at) && sentence.is_content(at) && !sentence.is_stranger(at);
            sentence.word(at) == modifier
                && matches!(sentence.word(at - 1), "a" | "an" | "the")
                && is_plain(at)
                && is_plain(at + 1)
                && !self.knows(sentence.word(at + 1))
                && !sentence.is_content(at + 2)
        };
        let is_whole = !column.is_subjects_name && !(0..sentence.len()).any(|at| sentence.word(at) == head);
        if let Some(at) = (1..sentence.len()).find(is_other).filter(|_| is_whole) {
            let written = sentence.written(at..at + 2);
            let fault = Fault::against(FactCode::ValueMismatch, column.field, written);
            check.reject(at..at + 2, fault.fixed_by(sentence.span(at..at + 2), Some(column.words.join(" "))));
        }
    }

    /// Rejects another member of its set, or any word after its label, in the place of a field that the text leaves out.
    pub(super) fn reject_contrasts(&self, check: &mut Check, scene: &Scene<'_, 'a>, spoken: &Spoken) {
        let sentence = check.sentence;
        for (run, said, column, own) in mentions(check, scene) {
            let written = sentence.written(run.clone());
            let is_denied = is_denied(sentence, &run);
            // A key such as `refunded_at` may bear the word out, and a list need not be complete.
            let is_elsewhere = scene.columns.iter().any(|other| {
                !matches!(other.field.value.as_bool(), Some(false))
                    && other.key.words.iter().any(|word| word == sentence.word(run.start))
                    && run.len() == 1
                    && said.is_state()
            });
            let is_in_name = sentence.is_stranger(run.start) && run.start > 0 && !column.is_name_like();
            let is_plain = !is_denied || said.is_state() || self.is_plainly_said(check, scene, run.clone());
            let is_wrong =
                own.implies(said) == is_denied && is_plain && !is_elsewhere && !is_in_name && !spoken.has(column);
            let is_own = self.own_instead(check, run.start, scene, column).is_none();
            if is_wrong && is_own && is_asserted(check, &run, said) && !self.is_no_claim(check, run.start) {
                let is_sure = !said.is_state() && !is_denied && !column.is_listed();
                let fix = is_sure.then(|| column.in_style_of(written));
                let fault = Fault::against(FactCode::ValueMismatch, column.field, written);
                check.reject(run.clone(), fault.fixed_by(sentence.span(run), fix));
            }
        }
        for column in scene.texts().filter(|column| !spoken.has(column) && column.is_name_like()) {
            self.reject_other_term(check, column);
        }
        for column in scene.texts().filter(|column| !spoken.has(column) && !column.labels[0].is_empty()) {
            let label = &column.labels[0];
            let end = scene.concepts.windows(label.len()).position(|run| run == label).map(|start| start + label.len());
            let Some(at) = end.and_then(|end| sentence.match_from(end, &LABEL_END)) else { continue };
            let is_other = check.is_open(at) && sentence.is_content(at) && !self.knows(sentence.word(at));
            if is_other && column.members.is_empty() && !sentence.is_stranger(at) && !sentence.is_negated(at) {
                check.reject(at..at + 1, Fault::against(FactCode::ValueMismatch, column.field, sentence.word(at)));
            }
        }
    }
}
