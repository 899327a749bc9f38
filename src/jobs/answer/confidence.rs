//! An answer's confidence: its grounding, the relevance of its evidence, its completeness and its sources' agreement.

use rustc_hash::FxHashSet;

use super::chat::Origin;
use super::grounding::Grounder;
use super::{AnswerClaim, ConfidenceFactors};
use crate::base::{Status, round_score};
use crate::document::content_stems;
use crate::jobs::claims::is_framing;
use crate::text::scan;

/// Grounding alone can clear the default medium threshold, and nothing else can.
const GROUNDING_WEIGHT: f64 = 0.55;
const OTHER_WEIGHT: f64 = 0.15;

crate::word_sets!("words.txt": TASKS);

/// The four factors. `conflicts` is the number of claims on which sources disagree.
pub fn factors(grounder: &Grounder<'_>, claims: &[AnswerClaim], conflicts: usize) -> ConfidenceFactors {
    let topic = topic(&grounder.evidence.question);
    let share_of_topic = |has: &dyn Fn(&String) -> bool| mean(topic.iter().map(|stem| f64::from(has(stem))));
    let is_evidence = |document| *grounder.origin(document) != Origin::User;
    let sources = grounder.checker.sources.within(&is_evidence);
    let in_evidence = |stem: &String| sources.usable().any(|(_, document)| !document.passages_with(stem).is_empty());
    // A reply need not repeat the question: the words of its evidence count as its own.
    let texts = claims.iter().flat_map(|claim| claim.evidence.iter().map(|part| &part.text).chain([&claim.statement]));
    let taken_up: FxHashSet<String> =
        texts.filter(|_| !topic.is_empty()).flat_map(|text| content_stems(text)).collect();
    let credit = |claim: &AnswerClaim| match claim.status {
        Status::Supported => 1.0,
        Status::Uncertain | Status::Unchecked => 0.5,
        Status::Unsupported | Status::Contradicted => 0.0,
    };
    ConfidenceFactors {
        grounding: mean(claims.iter().map(credit)),
        relevance: if sources.passages().next().is_some() { share_of_topic(&in_evidence) } else { 0.0 },
        completeness: share_of_topic(&|stem| taken_up.contains(stem)),
        consistency: round_score(1.0 - conflicts as f64 / claims.len().max(1) as f64),
    }
}

/// Their weighted mean.
pub fn overall(factors: ConfidenceFactors) -> f64 {
    let others = factors.relevance + factors.completeness + factors.consistency;
    round_score(GROUNDING_WEIGHT * factors.grounding + OTHER_WEIGHT * others)
}

fn topic(question: &str) -> Vec<String> {
    let is_task = scan(question).next().is_some_and(|token| TASKS.contains(&token.term(question)));
    content_stems(question).into_iter().filter(|stem| !is_task && !is_framing(stem)).collect()
}

/// Of nothing, nothing is lacking.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    if count == 0 { 1.0 } else { round_score(sum / f64::from(count)) }
}
