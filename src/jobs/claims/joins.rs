//! Claims that join what the evidence keeps apart. The model accepts almost any claim whose words are all present.

use super::claim::Claim;
use super::premise::{Excerpt, Premise};
use super::sources::Sources;
use super::subject::subject;
use crate::document::layout::RecordKind;
use crate::text::{Word, english, words};

/// A claim with no more key words than this makes one point, which one sentence should hold.
const ONE_POINT: usize = 3;
/// How many sentences back the subject of a pronoun may stand.
const PRONOUN_REACH: usize = 3;

/// Whether a short claim takes words from a sentence that nothing links to its best: "Parking is free" from "Parking
/// is at the back" and "Tea is free".
pub fn is_disjointed(sources: &Sources<'_>, claim: &Claim, premise: &Premise) -> bool {
    let best = premise.best();
    let is_linked = |other: &Excerpt| {
        let later = if other.passage > best.passage { other } else { best };
        let refers_back = later.words.iter().any(|word| english::is_pronoun(&word.term))
            && other.passage.abs_diff(best.passage) <= PRONOUN_REACH;
        let is_record = |excerpt: &Excerpt| sources.documents[excerpt.document].record(excerpt.passage).is_some();
        other.document == best.document && refers_back
            || is_record(other)
            || is_record(best)
            || other.words.iter().any(|word| word.is_content && best.has_stem(word.stem()))
    };
    let adds_to_best =
        |other: &&Excerpt| claim.key_words().any(|word| other.has_stem(word.stem()) && !best.has_stem(word.stem()));
    claim.key_words().count() <= ONE_POINT && !premise.read[1..].iter().filter(adds_to_best).all(is_linked)
}

/// "The Pro plan", for a claim about the Basic plan whose other words the evidence has only of the Pro plan.
pub fn other_subject(sources: &Sources<'_>, claim: &Claim, premise: &Premise) -> Option<String> {
    let own = subject(&claim.text)?;
    let own_words = &claim.words[..claim.words.partition_point(|word| word.span.end <= own.len())];
    let subjects: Vec<Option<String>> = premise.read.iter().map(|excerpt| subject_of(sources, excerpt)).collect();
    let is_sibling = |at: usize| {
        subjects[at].as_ref().is_some_and(|other| are_siblings(own_words, &words(other), &premise.read[at]))
    };
    let mut said = claim
        .words
        .iter()
        .filter(|word| word.span.start >= own.len() && (claim.is_key(word) || word.term.starts_with(char::is_numeric)));
    said.find_map(|word| {
        let mut holders = (0..premise.read.len()).filter(|&at| premise.read[at].has_stem(word.stem())).peekable();
        let first = *holders.peek()?;
        holders.all(is_sibling).then(|| subjects[first].clone())?
    })
}

/// The same noun, each with a word of its own before it.
fn are_siblings(own: &[Word], other: &[Word], excerpt: &Excerpt) -> bool {
    let lacks =
        |words: &[Word], word: &Word| word.is_content && words.iter().all(|candidate| candidate.stem() != word.stem());
    own.last().map(|word| word.stem()) == other.last().map(|word| word.stem())
        && own.iter().any(|word| lacks(other, word) && !excerpt.has_stem(word.stem()))
        && other.iter().any(|word| lacks(own, word))
}

fn subject_of(sources: &Sources<'_>, excerpt: &Excerpt) -> Option<String> {
    let document = &sources.documents[excerpt.document];
    // A key is no subject: "The alternatives seat is 9A".
    if document.record(excerpt.passage).is_some_and(|record| record.kind == RecordKind::Object) {
        return None;
    }
    let reach = if excerpt.opens_with_pronoun() { PRONOUN_REACH } else { 0 };
    (excerpt.passage.saturating_sub(reach)..=excerpt.passage)
        .rev()
        .find_map(|at| subject(document.wording(at)))
        .map(str::to_owned)
}
