//! Sentences that mention a thing without saying that it is so: denials, questions, orders, plans and guesses.

use std::ops::Range;

use super::{Objection, Qualifier, Upheld};
use crate::text::{Sentence, Word, WordSet};

crate::word_sets!("words.txt": DENYING, FUTURE, SOFTENERS, pub(super) VOIDING);

pub(super) fn objection(
    evidence: &Sentence,
    focus: Range<usize>,
    claim: &Sentence,
    upheld: Upheld,
) -> Option<Objection> {
    let lead = evidence.clauses(focus.clone()).start..focus.end;
    let cue = |qualifier, run: Range<usize>, test: &dyn Fn(&Sentence<'_>, usize) -> bool| {
        let at = run.into_iter().find(|&at| test(evidence, at) && !evidence.is_name(at))?;
        let is_kept = (0..claim.words.len()).any(|at| test(claim, at));
        (!is_kept).then(|| Objection::new(qualifier, evidence.quote(at..at + 1))).filter(upheld)
    };
    let is_firm = |_: &Objection| !claim.has(|term| SOFTENERS.contains(term) || FUTURE.contains(term));
    let listed = |qualifier, run, cues: &WordSet| cue(qualifier, run, &|words, at| cues.contains(words.term(at)));
    let hedge = |run| cue(Qualifier::Hedged, run, &|words, at| words.hedges(at)).filter(is_firm);
    cue(Qualifier::Disowned, evidence.all(), &|words, at| words.disowns(at))
        .or_else(|| listed(Qualifier::Disowned, lead.clone(), &DENYING))
        .or_else(|| denial(evidence, focus.clone(), claim).filter(upheld))
        .or_else(|| cue(Qualifier::Asked, evidence.all(), &|words, at| words.asks(at, focus.end)))
        .or_else(|| order(evidence, claim).filter(upheld))
        .or_else(|| cue(Qualifier::Planned, lead.clone(), &|words, at| words.plans(at)).filter(is_firm))
        .or_else(|| listed(Qualifier::Planned, lead.clone(), &FUTURE).filter(|_| claim.is_past()))
        .or_else(|| hedge(lead.clone()).or_else(|| hedge(attribution(evidence))))
        .or_else(|| listed(Qualifier::Disowned, label(evidence, focus.start), &VOIDING))
}

fn denial(evidence: &Sentence<'_>, focus: Range<usize>, claim: &Sentence<'_>) -> Option<Objection> {
    // A claim may take its words from several clauses, each of which has to hold.
    let is_claimed =
        |&at: &usize| at == focus.start || evidence.words[at].is_content && claim.has_stem(evidence.words[at].stem());
    let cue = focus.clone().filter(is_claimed).find_map(|at| evidence.denial(at..at + 1))?;
    (!claim.is_negative()).then(|| Objection::new(Qualifier::Negated, evidence.quote(cue..cue + 1)))
}

/// The clause that says whose word the sentence is: "according to an unconfirmed report".
fn attribution(words: &Sentence<'_>) -> Range<usize> {
    let start = (0..words.words.len()).find(|&at| words.term(at) == "according");
    start.map_or(0..0, |start| start..words.clauses(start..start + 1).end)
}

/// The words up to a colon that stands before `position`.
fn label(words: &Sentence<'_>, position: usize) -> Range<usize> {
    0..(0..position).find(|&at| words.term(at) == ":").unwrap_or(0)
}

fn order(evidence: &Sentence<'_>, claim: &Sentence<'_>) -> Option<Objection> {
    let at = evidence.all().find(|&at| evidence.orders(at))?;
    let verb = &evidence.words[at];
    // Advice may be passed on ("You should pay …", "by paying …"), but not reported as done.
    let is_verb = |word: &Word| word.term == verb.term || word.stem() == verb.stem() && word.term.ends_with("ing");
    let is_passed_on = claim.words.iter().any(is_verb)
        || claim.has(|term| FUTURE.contains(term) || matches!(term, "can" | "need" | "you"));
    (!is_passed_on).then(|| Objection::new(Qualifier::Ordered, evidence.quote(at..at + 1)))
}
