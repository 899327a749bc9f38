//! Claims that give something another status than its record does: "delivered" for `shipped`.

use super::blame::Blame;
use super::claim::Claim;
use super::premise::Premise;
use super::ruling::Grounds;
use super::sources::Sources;
use crate::base::FaultCode;
use crate::field::contrasts::{MEMBERS, Member, members_of};
use crate::text::{Word, key_words};

/// The most fields of one record that are looked at.
const MOST_CELLS: usize = 60;

crate::word_sets!("words.txt": NOT_YET);

/// The status that the claim asserts, if the records that it is about have another and none has that one.
pub fn other_state(sources: &Sources<'_>, claim: &Claim, premise: &Premise) -> Option<Grounds> {
    if claim.is_negative() || claim.words.iter().any(|word| NOT_YET.contains(&word.term)) {
        return None;
    }
    let excerpts = || premise.all().chain(&premise.rest);
    let records = excerpts().filter_map(|excerpt| sources.documents[excerpt.document].record(excerpt.passage));
    let cells = records.flat_map(|record| record.cells.iter().take(MOST_CELLS));
    let statuses = cells.filter(|cell| key_words(&cell.label).iter().any(|word| word == "status" || word == "state"));
    let stated: Vec<(&Member, &str)> = statuses
        .flat_map(|cell| {
            members_of(&key_words(&cell.text), &[], false).into_iter().map(|member| (member, cell.text.as_str()))
        })
        .filter(|(member, _)| member.is_state())
        .collect();
    let is_worded = |member: &Member, run: &[Word]| {
        member.wordings.iter().any(|wording| run.iter().map(|word| &word.term).eq(wording))
    };
    let is_given = |run: &[Word]| {
        let is_implied = |said: &Member| is_worded(said, run) && stated.iter().any(|(own, _)| own.implies(said));
        let is_written =
            |word: &Word| excerpts().any(|excerpt| excerpt.words.iter().any(|other| other.term == word.term));
        MEMBERS.iter().any(is_implied) || run.iter().all(is_written)
    };
    stated.iter().find_map(|&(own, actual)| {
        let mut wordings = MEMBERS.iter().filter(|said| said.set == own.set).flat_map(|said| &said.wordings);
        let run = wordings.find_map(|wording| {
            claim
                .words
                .windows(wording.len())
                .find(|run| run.iter().map(|word| &word.term).eq(wording) && !is_given(run))
        })?;
        let span = run[0].span.join(run[run.len() - 1].span);
        let blames = vec![Blame::at(FaultCode::ValueMismatch, &claim.words, span, Some(actual))];
        Some(Grounds { reason: format!("the evidence gives the status {actual}"), blames })
    })
}
