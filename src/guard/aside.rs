//! What stands beside a value and changes it: a remark in brackets, the brackets of a loss, or a tax on top.

use std::ops::Range;

use super::mood::VOIDING;
use super::{Objection, Qualifier};
use crate::field::concepts::is_scale;
use crate::text::{Sentence, TokenKind};

crate::word_sets!("words.txt": ALL_IN, CHARGES, ENDING, NEGATIVE, PRESENT, UNSETTLING);

/// A longer remark is about something of its own.
const LONGEST_REMARK: usize = 3;

pub(super) fn objection(evidence: &Sentence<'_>, focus: Range<usize>, claim: &Sentence<'_>) -> Option<Objection> {
    let is_claimed = |&at: &usize| evidence.words[at].is_content && claim.has_stem(evidence.words[at].stem());
    let mut amounts = focus.clone().filter(is_claimed).filter(|&at| evidence.words[at].kind == TokenKind::Number);
    let changed = |amount| [loss, surcharge, credit].iter().find_map(|change| change(evidence, amount, claim));
    amounts.find_map(changed).or_else(|| remark(evidence, focus, claim))
}

/// "Yes (later revoked)", or "Acme (until 2019)" as the current employer.
pub(super) fn remark(evidence: &Sentence<'_>, focus: Range<usize>, claim: &Sentence<'_>) -> Option<Objection> {
    let open = after_placing_name(evidence, evidence.clauses(focus).end);
    let close = (open + 1..=open + 1 + LONGEST_REMARK).find(|&at| evidence.term(at) == ")")?;
    let has_ended = |term: &str| ENDING.contains(term) && claim.has(|term| PRESENT.contains(term));
    let takes_back = |term: &str| UNSETTLING.contains(term) || VOIDING.contains(term) || has_ended(term);
    let is_dropped = evidence.term(open) == "("
        && (open..close).any(|at| takes_back(evidence.term(at)) && !claim.has_stem(evidence.words[at].stem()));
    is_dropped.then(|| Objection::new(Qualifier::Remarked, evidence.quote(open..close + 1)))
}

/// In "BSc, Leeds (expected)" the name only places what the remark is about.
fn after_placing_name(evidence: &Sentence<'_>, end: usize) -> usize {
    let names = evidence.words.iter().skip(end + 1).take_while(|word| word.is_name).count();
    if evidence.term(end) == "," && names > 0 { end + 1 + names } else { end }
}

/// "Net income was (500)". After a noun, brackets only set a number aside.
fn loss(evidence: &Sentence<'_>, amount: usize, claim: &Sentence<'_>) -> Option<Objection> {
    let open = (amount.saturating_sub(2)..amount).find(|&at| evidence.term(at) == "(")?;
    let is_loss = evidence.term(amount + 1) == ")"
        && matches!(evidence.term_before(open), "was" | "were" | "is" | "of" | "to" | "$" | "€" | "£")
        && !evidence.words.get(amount + 2).is_some_and(|next| next.is_content && !is_scale(&next.term))
        && !claim.has(|term| NEGATIVE.contains(term));
    is_loss.then(|| Objection::new(Qualifier::Remarked, evidence.quote(open..amount + 2)))
}

/// A balance of "$64.20 CR" is not owed.
fn credit(evidence: &Sentence<'_>, amount: usize, claim: &Sentence<'_>) -> Option<Objection> {
    let end = amount + if evidence.term(amount + 1) == "in" { 2 } else { 1 };
    let is_credit = evidence.term(end) == if end > amount + 1 { "credit" } else { "cr" }
        && !claim.has(|term| matches!(term, "cr" | "credit" | "-"));
    is_credit.then(|| Objection::new(Qualifier::Remarked, evidence.quote(amount..end + 1)))
}

/// "$10 plus tax" is a price of $10, but no total.
fn surcharge(evidence: &Sentence<'_>, amount: usize, claim: &Sentence<'_>) -> Option<Objection> {
    let is_on_top = matches!(evidence.term(amount + 1), "+" | "plus") && CHARGES.contains(evidence.term(amount + 2));
    let is_all_in = is_on_top
        && claim.has(|term| ALL_IN.contains(term) && !evidence.has(|stated| stated == term))
        && !claim.has(|term| matches!(term, "+" | "plus" | "before" | "excluding"));
    is_all_in.then(|| Objection::new(Qualifier::Remarked, evidence.quote(amount + 1..amount + 3)))
}
