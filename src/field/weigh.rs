//! The candidates for a field, weighed together. No single place settles anything before the others are heard.

use super::claimed::Reading;
use super::{Fit, Naming};
use crate::base::Span;

/// Any label that fits outweighs any prose. Each step of its cost takes this much off.
const LABEL: i32 = 100_000;
const LABEL_COST: i32 = 100;
const CUED_PASSAGE: i32 = 150;
const HEADING_CUE: i32 = 45;
const STEP_FROM_SUBJECT: i32 = -100;
const IN_NAME: i32 = -1000;
/// A conflicting value counts only if its place outweighs every place that agrees by more than this.
const MARGIN: i32 = 350;
/// Two values whose namings differ by less than this are named equally well.
const NAMING_TOLERANCE: i32 = 30;

/// One place that could give a field's value.
#[derive(Clone, Copy)]
pub struct Candidate<'s, 'd> {
    /// Where it is.
    pub span: Span,
    /// How what stands there compares with the value.
    pub reading: Reading,
    /// The label that it stands under, if it was found by one.
    pub fit: Option<Fit<'s, 'd>>,
    /// What the text around it says, if it was not.
    pub signals: Signals,
}

/// The signs that a place in the text is the field's.
#[derive(Debug, Clone, Copy, Default)]
pub struct Signals {
    /// The passage that holds it.
    pub passage: usize,
    /// That passage has a cue of the key.
    pub is_cued: bool,
    /// How well the words around it name the key.
    pub naming: Naming,
    /// The same for the best named of the values of its kind beside it.
    pub rival_naming: i32,
    /// The cues in the heading over it.
    pub heading_cues: usize,
    /// How many passages away the subject is named.
    pub subject_distance: usize,
    /// It is part of the subject's name.
    pub is_in_name: bool,
}

/// What the candidates come to.
pub enum Weighing<'c, 's, 'd> {
    /// The best place has the value.
    Agrees(&'c Candidate<'s, 'd>),
    /// A place that is surely the field's has another, and fits better than any that agrees.
    Conflicts(&'c Candidate<'s, 'd>),
    /// The field's own label has nothing under it.
    Blank(&'c Candidate<'s, 'd>),
    /// They settle nothing.
    Open,
}

impl Signals {
    /// Whether the key's words go with another value of the passage.
    pub fn is_outnamed(&self) -> bool {
        self.rival_naming > self.naming.worth + NAMING_TOLERANCE
    }
}

impl Candidate<'_, '_> {
    /// How well the place fits the field, whatever stands there.
    pub fn weight(&self) -> i32 {
        let signals = &self.signals;
        let in_text = signals.naming.worth
            + CUED_PASSAGE * i32::from(signals.is_cued)
            + HEADING_CUE * signals.heading_cues as i32
            + STEP_FROM_SUBJECT * signals.subject_distance.min(2) as i32
            + IN_NAME * i32::from(signals.is_in_name);
        self.fit.map_or(in_text, |fit| LABEL - LABEL_COST * fit.cost as i32)
    }

    /// Whether it has the value, or words that may mean it.
    pub fn may_agree(&self) -> bool {
        self.reading >= Reading::Open
    }

    fn is_sure(&self) -> bool {
        let Signals { naming, subject_distance, is_in_name, .. } = self.signals;
        let is_named = naming.is_complete && subject_distance == 0 && !is_in_name && !self.signals.is_outnamed();
        self.fit.map_or(is_named, |fit| fit.is_sure())
    }

    fn is_blank(&self) -> bool {
        self.fit.is_some_and(|fit| fit.is_sure() && fit.slot.is_blank())
    }
}

/// Weighs candidates that are in the order that [`super::locate`] gives.
pub fn weigh<'c, 's, 'd>(candidates: &'c [Candidate<'s, 'd>]) -> Weighing<'c, 's, 'd> {
    for equals in candidates.chunk_by(|a, b| a.weight() == b.weight()) {
        let Some(best) = equals.iter().rev().max_by_key(|candidate| candidate.reading) else { continue };
        let is_contested =
            || candidates.iter().any(|other| other.may_agree() && other.weight() + MARGIN >= best.weight());
        return match best.reading {
            Reading::Same => Weighing::Agrees(best),
            Reading::Different if best.is_sure() && !is_contested() => Weighing::Conflicts(best),
            _ if equals.iter().all(Candidate::is_blank) && !is_contested() => Weighing::Blank(best),
            Reading::Unrelated => continue,
            Reading::Different | Reading::Open => Weighing::Open,
        };
    }
    Weighing::Open
}
