//! Fidelity: whether a translation says what its source says.

pub(crate) mod alignment;
pub(crate) mod judge;
pub(crate) mod length;
pub(crate) mod negation;
pub(super) mod remarks;
pub(crate) mod repetition;
pub(super) mod round_trip;
pub(crate) mod untranslated;
pub(crate) mod wrong_language;

use std::ops::RangeInclusive;

use super::{FailureCode, Findings, Pair, paragraphs};
use crate::text::sentences;
use length::Length;
use repetition::find_loop;

/// Standard deviations of length within which nothing is taken to be omitted or added. Translators tend to spell out.
const LENGTH_TOLERANCE: RangeInclusive<f64> = -1.8..=2.3;
/// The same either way, when the number of sentences changes in the same direction.
const LENGTH_TOLERANCE_WITH_SENTENCES: f64 = 1.3;
/// Letters by which a label may be spelt out or cut short, as "Unmute" is in "Stummschaltung aufheben".
const FREE_LETTERS: f64 = 32.0;
/// The same, when a sentence goes with them. Twice as many may come with one, as translators often split a sentence.
const FREE_LETTERS_WITH_SENTENCES: f64 = 10.0;
/// A text of this many letters is more than a label, and is cut short if it loses this many standard deviations.
const PHRASE_LETTERS: f64 = 20.0;
const PHRASE_TOLERANCE: f64 = -2.5;
const PENALTY_PER_DEVIATION: f64 = 0.1;
const MAX_PENALTY: f64 = 0.8;

/// Compares negations and length, and looks for a loop.
pub(super) fn check(pair @ Pair { source, target }: &Pair, findings: &mut Findings) {
    // A label that is kept as it is, such as "404 Not Found", cannot have changed its meaning.
    if source.text == target.text || untranslated::is_copy(pair) {
        return;
    }
    check_paragraphs(pair, findings);
    if let Some(span) = find_loop(target.words()).filter(|_| find_loop(source.words()).is_none()) {
        let message = format!("the translation repeats itself: {}", target.quote(span));
        findings.fail(FailureCode::SoftSemanticDrift, message).in_target(span).costing(MAX_PENALTY);
    }
}

/// Compares paragraph with paragraph where there are as many on both sides, so that a fault is not lost in a long text.
fn check_paragraphs(pair @ Pair { source, target }: &Pair, findings: &mut Findings) {
    let (originals, translations) = (paragraphs(source.text), paragraphs(target.text));
    if originals.len() != translations.len() || originals.len() == 1 {
        negation::check(pair, findings);
        return check_length(pair, findings);
    }
    let count = originals.len() as f64;
    for (from, to) in originals.into_iter().zip(translations) {
        let pair = pair.with_texts(from.of(source.text), to.of(target.text));
        let before = findings.found.len();
        negation::check(&pair, findings);
        check_length(&pair, findings);
        for finding in &mut findings.found[before..] {
            finding.penalty /= count.sqrt();
            finding.source = Some(finding.source.map_or(from, |span| span.shift(from.start)));
            finding.target = Some(finding.target.map_or(to, |span| span.shift(to.start)));
        }
    }
}

fn check_length(Pair { source, target }: &Pair, findings: &mut Findings) {
    let (expected, actual) = (Length::of(source.text, source.tag), Length::of(target.text, target.tag));
    let excess = expected.excess(actual);
    let sentences_agree = || {
        let (before, after) = (sentences(source.text).len(), sentences(target.text).len());
        if excess > 0.0 { after > before } else { after < before }
    };
    let letters = (actual.letters - expected.letters).abs();
    if !LENGTH_TOLERANCE.contains(&excess) && letters > FREE_LETTERS
        || excess < PHRASE_TOLERANCE && expected.letters > PHRASE_LETTERS
        || excess.abs() > LENGTH_TOLERANCE_WITH_SENTENCES
            && letters > FREE_LETTERS_WITH_SENTENCES * if excess > 0.0 { 2.0 } else { 1.0 }
            && sentences_agree()
    {
        let percent = (100.0 * actual.letters / expected.letters.max(1.0)).round() as u64;
        let change = if excess > 0.0 { "added" } else { "omitted" };
        let message = format!("the translation has {percent}% of the expected length: content may be {change}");
        let penalty = (excess.abs() * PENALTY_PER_DEVIATION).min(MAX_PENALTY);
        findings.fail(FailureCode::SoftSemanticDrift, message).of_length().costing(penalty);
    }
}
