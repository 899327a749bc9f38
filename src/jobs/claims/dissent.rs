//! Passages that say otherwise than a claim which another passage backs.

use super::claim::Claim;
use super::overlap::Overlap;
use super::premise::{Excerpt, Premise};
use super::sources::{Scope, Sources};
use super::subject::subject;
use crate::document::content_stems;
use crate::text::english;
use crate::value::{self, Agreement, Kind, Mention};

/// The share of a claim's key words from which a passage with the same subject is about the same thing.
const SAME_MATTER: f64 = 0.5;

/// The index of a document in `scope` that gives another value for what the statement is about, or denies it.
pub fn find(sources: &Sources<'_>, statement: &str, scope: Scope<'_>) -> Option<usize> {
    let claim = Claim::new(statement, &sources.locale);
    let premise = Premise::choose(sources, &claim, scope)?;
    let (best, overlap) = (premise.best(), Overlap::new(sources, &claim, &premise, scope));
    let denies = best.words.iter().any(|word| english::is_negation(&word.term)) != claim.is_negative();
    let differs = denies && overlap.in_best == 1.0
        || overlap.in_best >= SAME_MATTER && claim.values.iter().any(|claimed| gives_another(best, claimed));
    (overlap.key_words > 0 && differs && has_same_subject(&claim, best)).then_some(best.document)
}

/// "Within 14 days" implies "within 30 days", but as two statements of one limit they disagree.
fn gives_another(excerpt: &Excerpt, claimed: &Mention) -> bool {
    let mut agreements = (excerpt.values.iter())
        .filter(|stated| stated.bound == claimed.bound && claimed.kind() != Kind::Code)
        .map(|stated| value::compare(claimed, stated).min(value::compare(stated, claimed)))
        .filter(|agreement| *agreement != Agreement::Unrelated)
        .peekable();
    let is_limit = claimed.bound != value::Bound::Exact;
    agreements.peek().is_some()
        && agreements.all(|agreement| agreement == Agreement::Conflict || is_limit && agreement != Agreement::Same)
}

/// The Basic plan's price does not conflict with the Pro plan's.
fn has_same_subject(claim: &Claim, excerpt: &Excerpt) -> bool {
    let stems = |sentence| subject(sentence).map(content_stems).unwrap_or_default();
    claim.key_words().filter(|word| word.is_name).all(|word| excerpt.has_stem(word.stem()))
        && stems(&claim.text).iter().all(|stem| excerpt.has_stem(stem))
        && stems(&excerpt.text).iter().all(|stem| claim.has_stem(stem))
}
