//! Fidelity: whether a translation says what its source says.

pub(crate) mod judge;
pub(crate) mod length;
pub(crate) mod negation;
pub(crate) mod repetition;
pub(super) mod round_trip;
pub(crate) mod untranslated;

use std::ops::RangeInclusive;

use super::failure::{FailureCode, Findings};
use super::pair::{Reading, quote};
use crate::text::sentences;
use length::Length;

/// Standard deviations of length within which nothing is taken to be omitted or added. Translators tend to spell out.
const LENGTH_TOLERANCE: RangeInclusive<f64> = -1.8..=2.3;
/// The same either way, when the number of sentences changes in the same direction.
const LENGTH_TOLERANCE_WITH_SENTENCES: f64 = 1.3;
const PENALTY_PER_DEVIATION: f64 = 0.1;
const MAX_PENALTY: f64 = 0.8;

/// The checks that need no model.
pub(super) fn check(source: &Reading, target: &Reading, findings: &mut Findings) {
    untranslated::check(source, target, findings);
    if untranslated::is_copy(source, target) {
        return;
    }
    negation::check(source, target, findings);
    check_length(source, target, findings);
    if let Some(span) = repetition::find_loop(&target.words).filter(|_| repetition::find_loop(&source.words).is_none())
    {
        let message = format!("the translation repeats itself: {}", quote(span.of(target.text)));
        findings.fail(FailureCode::SoftSemanticDrift, message).in_target(span).costing(MAX_PENALTY);
    }
}

fn check_length(source: &Reading, target: &Reading, findings: &mut Findings) {
    let (expected, actual) = (Length::of(source), Length::of(target));
    let excess = expected.excess(actual);
    let sentences_agree = || {
        let (before, after) = (sentences(source.text).len(), sentences(target.text).len());
        if excess > 0.0 { after > before } else { after < before }
    };
    if !LENGTH_TOLERANCE.contains(&excess) || excess.abs() > LENGTH_TOLERANCE_WITH_SENTENCES && sentences_agree() {
        let percent = (100.0 * actual.letters / expected.letters.max(1.0)).round() as u64;
        let change = if excess > 0.0 { "added" } else { "omitted" };
        let message = format!("the translation has {percent}% of the expected length: content may be {change}");
        findings
            .fail(FailureCode::SoftSemanticDrift, message)
            .doubtful()
            .costing((excess.abs() * PENALTY_PER_DEVIATION).min(MAX_PENALTY));
    }
}
