//! Values that prose does give, but for something else than the claim does.

use super::excerpt::Stated;
use super::figures::NEIGHBOURS;
use super::{Excerpt, Grounds, Premise};
use crate::base::FaultCode;
use crate::field::{agree, is_stated};
use crate::text::Word;
use crate::value::{self, Agreement, Kind, Mention};

/// From this share of the same words, two sentences state one rule for two cases.
const PARALLEL: f64 = 0.5;

/// A sentence has the claim's value, but gives another for what the claim names.
pub fn outnamed(premise: &Premise<'_>, claimed: &Mention) -> Option<Grounds> {
    let claim = premise.claim;
    let mut own = claim.words_near(claimed, NEIGHBOURS);
    // A name says whose the value is, not what it is.
    own.retain(|word| !word.is_name);
    let agreeing = || premise.stated().filter(|stated| agree(claimed, stated.value).supports());
    if claimed.spelled || claimed.date().is_some() || agreeing().any(|stated| stated.likeness(&own) != 0) {
        return None;
    }
    let is_rival = |other: &Stated| agree(claimed, other.value) == Agreement::Conflict && other.likeness(&own) > 0;
    let rival = agreeing().flat_map(|stated| stated.excerpt.stated()).find(is_rival)?.written();
    let reason =
        format!("the evidence gives {rival} for this, and {} for something else", claimed.extent.of(&claim.text));
    Some(claim.blame(FaultCode::WrongSubject, claimed.extent, Some(rival)).because(reason))
}

/// A sentence has all the words of a claim whose one value stands only in another.
pub fn displaced(premise: &Premise<'_>) -> Option<Grounds> {
    let claim = premise.claim;
    let [claimed] = claim.values() else { return None };
    let restatements = || premise.compared().filter(|excerpt| claim.is_restated_by(excerpt));
    if claim.key_words().next().is_none() || restatements().any(|excerpt| is_stated(claimed, excerpt.values())) {
        return None;
    }
    let conflicts = |stated: &Stated| value::compare(claimed, stated.value) == Agreement::Conflict;
    let rival = restatements().flat_map(Excerpt::stated).find(conflicts)?.written();
    let blame = claim.blame(FaultCode::ValueMismatch, claimed.extent, Some(rival));
    Some(blame.because(format!("the sentence that is about this gives {rival}")))
}

/// "Returns for EU customers: 30 days" beside "Returns for US customers: 14 days" backs a claim about the EU only.
pub fn in_parallel_sentence(premise: &Premise<'_>, claimed: &Mention) -> Option<Grounds> {
    let Premise { claim, sources, .. } = *premise;
    let is_amount =
        !claimed.spelled && !matches!(claimed.kind(), Kind::Code | Kind::Date | Kind::Weekday | Kind::Ordinal);
    let mut holders = premise.compared().filter(|excerpt| is_amount && is_stated(claimed, excerpt.values()));
    let own = holders.next()?;
    let own_words = plain_words(own);
    let is_meant = |word: &&Word| {
        sources.question.has_stem(word.stem()) || sources.said.iter().any(|said| said.claim.has_stem(word.stem()))
    };
    let conflicts = |stated: &Stated| {
        agree(claimed, stated.value) != Agreement::Unrelated && !value::compare(stated.value, claimed).supports()
    };
    let grounds = premise.compared().filter(|other| other.place() != own.place()).find_map(|other| {
        let (shared, only_own): (Vec<&Word>, Vec<&Word>) =
            own_words.iter().partition(|word| other.has_stem(word.stem()));
        let case = only_own.iter().find(|word| word.is_name)?.span.of(&own.text);
        let other_words = plain_words(other);
        let likeness = shared.len() as f64 / own_words.len().max(other_words.len()) as f64;
        if likeness < PARALLEL || shared.len() < 2 || only_own.iter().any(|word| claim.has_stem(word.stem())) {
            return None;
        }
        let rival = other.stated().find(conflicts).filter(|rival| !sources.is_said(rival.value, claim))?.written();
        let other_cases = || other_words.iter().filter(|word| word.is_name && !own.has_stem(word.stem()));
        if other_cases().any(|word| claim.has_stem(word.stem())) {
            let reason = format!("the evidence gives {rival} for this, and the claim's value for {case}");
            return Some(claim.blame(FaultCode::WrongSubject, claimed.extent, Some(rival)).because(reason));
        }
        let blame = claim.blame(FaultCode::QualifierDropped, claimed.extent, Some(case));
        (other_cases().next().is_some() && !only_own.iter().any(is_meant))
            .then(|| blame.because(format!("the evidence says this only of {case}")))
    });
    // Asked last, as it has the values of every passage read.
    grounds.filter(|_| holders.next().is_none())
}

/// The words of a sentence that are no part of a value. "US" is one, though "us" is not.
fn plain_words<'a>(excerpt: &'a Excerpt<'_>) -> Vec<&'a Word> {
    excerpt.words.iter().filter(|word| (word.is_content || word.is_name) && !excerpt.is_value(word)).collect()
}
