//! Passages that say otherwise than a claim which another passage backs.

use super::overlap::{distinct_keys, share_in};
use super::{Claim, Excerpt, Scoped, premise, subject};
use crate::document::content_stems;
use crate::value::{self, Agreement, Bound, Kind, Mention};

/// The share of a claim's key words from which a passage with the same subject is about the same thing.
const SAME_MATTER: f64 = 0.5;

/// The index of a document that gives another value for what the statement is about, or denies it.
pub fn dissenter(sources: Scoped<'_>, statement: &str) -> Option<usize> {
    let claim = Claim::new(statement, sources.locale);
    let hit = *premise::closest(sources, &claim).first()?;
    let (best, keys) = (Excerpt::new(&sources, (hit.document, hit.passage), &claim), distinct_keys(&claim));
    let in_best = share_in(&keys, std::slice::from_ref(&best));
    let differs = best.is_negative() != claim.is_negative() && in_best == 1.0
        || in_best >= SAME_MATTER && claim.values().iter().any(|claimed| gives_another(&best, claimed));
    // The Basic plan's price does not conflict with the Pro plan's.
    let subject = |sentence| subject(sentence).map(content_stems).unwrap_or_default();
    let has_same_subject = keys.iter().all(|word| !word.is_name || best.has_stem(word.stem()))
        && subject(&claim.text).iter().all(|stem| best.has_stem(stem))
        && subject(&best.text).iter().all(|stem| claim.has_stem(stem));
    (!keys.is_empty() && differs && has_same_subject).then_some(best.document)
}

/// "Within 14 days" implies "within 30 days", but as two statements of one limit they disagree.
fn gives_another(excerpt: &Excerpt<'_>, claimed: &Mention) -> bool {
    let mut agreements = (excerpt.values().iter())
        .filter(|stated| stated.bound == claimed.bound && claimed.kind() != Kind::Code)
        .map(|stated| value::compare(claimed, stated).min(value::compare(stated, claimed)))
        .filter(|agreement| *agreement != Agreement::Unrelated)
        .peekable();
    let is_limit = claimed.bound != Bound::Exact;
    agreements.peek().is_some()
        && agreements.all(|agreement| agreement == Agreement::Conflict || is_limit && agreement != Agreement::Same)
}
