//! Claims that give something another status than its record does: "delivered" for `shipped`.

use std::ops::Range;

use super::{Grounds, Premise};
use crate::base::FaultCode;
use crate::field::contrasts::{MEMBERS, Member, members_of};
use crate::text::{Word, key_words};

/// The most fields of one record that are looked at.
const MOST_CELLS: usize = 60;

crate::word_sets!("words.txt": NOT_YET);

/// The status that the claim asserts, if the records that it is about have another and none has that one.
pub fn other_state(premise: &Premise<'_>) -> Option<Grounds> {
    let claim = Some(premise.claim).filter(|claim| !claim.is_negative() && !claim.has_any(&NOT_YET))?;
    let places = |member: &'static Member| {
        member.places(claim.words.len(), |at| &claim.words[at].term).into_iter().map(move |run| (member, run))
    };
    let said: Vec<_> = MEMBERS.iter().filter(|member| member.is_state()).flat_map(places).collect();
    let records =
        premise.all().filter_map(|excerpt| excerpt.source.record(excerpt.passage)).filter(|_| !said.is_empty());
    let cells = records.flat_map(|record| record.cells.iter().take(MOST_CELLS));
    let statuses = cells.filter(|cell| key_words(&cell.label).iter().any(|word| word == "status" || word == "state"));
    let stated: Vec<(&Member, &str)> = statuses
        .flat_map(|cell| members_of(&key_words(&cell.text), &[], false).into_iter().map(|own| (own, &*cell.text)))
        .collect();
    let is_written = |word: &Word| premise.all().flat_map(|excerpt| &excerpt.words).any(|own| own.term == word.term);
    let is_given = |run: &Range<usize>| {
        said.iter().any(|(member, place)| place == run && stated.iter().any(|(own, _)| own.implies(member)))
            || claim.words[run.clone()].iter().all(is_written)
    };
    stated.iter().find_map(|&(own, actual)| {
        let (_, run) = said.iter().find(|(member, run)| member.set == own.set && !is_given(run))?;
        let span = claim.words[run.start].span.join(claim.words[run.end - 1].span);
        let blame = claim.blame(FaultCode::ValueMismatch, span, Some(actual));
        Some(blame.because(format!("the evidence gives the status {actual}")))
    })
}
