//! Conditions and rates: what limits a statement, and which a claim must not drop.

use std::ops::Range;

use super::{Objection, Qualifier, Upheld};
use crate::text::{Sentence, TokenKind, english};

crate::word_sets!("words.txt": ENTITLEMENTS, LIMITING_PREPOSITIONS, PERIODS, THRESHOLDS, UNIVERSALS);

/// How many words after "for" a threshold may stand: "for online orders over $50".
const THRESHOLD_REACH: usize = 3;
/// How many words after an amount its rate may start: "20 US dollars per user".
const RATE_REACH: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    /// The statement holds when the condition does.
    If,
    /// It holds when the condition does not.
    Unless,
}

pub(super) fn dropped_condition(evidence: &Sentence, focus: &Range<usize>, claim: &Sentence) -> Option<Objection> {
    let claim_senses: Vec<Sense> = (0..claim.words.len()).filter_map(|at| conjunction(claim, at)).collect();
    let clauses = evidence.clauses(focus.clone());
    let opens_condition =
        |&at: &usize| (conjunction(evidence, at).is_some() || limits(evidence, at)) && !evidence.is_name(at);
    // "…, but only on Sundays".
    let is_link = |at| matches!(evidence.term(at), "," | "(" | "but" | "though" | "only");
    let is_only = |at| [evidence.term(at), evidence.term_before(at)].contains(&"only");
    let is_afterthought = |at| is_only(at) && at > clauses.end && (clauses.end..at).all(is_link);
    (0..evidence.words.len()).filter(opens_condition).find_map(|at| {
        let condition = at..evidence.clauses(at..at + 1).end;
        // A condition governs its own clause and the ones on either side of it.
        let governs = condition.end + 1 >= clauses.start && at <= clauses.end + 1 || at == 0 || is_afterthought(at);
        let is_lost = || !evidence.is_kept_by(at + 1..condition.end, claim);
        let is_dropped = match conjunction(evidence, at) {
            Some(sense) if claim_senses.contains(&sense) => false,
            Some(_) if !claim_senses.is_empty() => {
                !claim.has(english::is_negation) && !evidence.has(english::is_negation)
            }
            // "If it rains, …" does not say that it rains.
            Some(_) => condition.contains(&focus.start) && condition.contains(&(focus.end - 1)) || is_lost(),
            None => (clauses.contains(&at) || is_afterthought(at)) && is_lost(),
        };
        (governs && is_dropped).then(|| Objection::new(Qualifier::Conditional, evidence.quote(condition)))
    })
}

fn conjunction(words: &Sentence<'_>, at: usize) -> Option<Sense> {
    let (before, next) = (words.term_before(at), words.term(at + 1));
    match words.term(at) {
        "if" if !matches!(before, "even" | "as") && !matches!(next, "not" | "any") => Some(Sense::If),
        "provided" | "providing" if matches!(next, "that" | "you") => Some(Sense::If),
        "long" if matches!(before, "as" | "so") && next == "as" => Some(Sense::If),
        "subject" if next == "to" && !english::is_auxiliary(before) => Some(Sense::If),
        "when" | "whenever" | "once" if next == "you" || before == "only" => Some(Sense::If),
        "unless" | "except" | "excluding" => Some(Sense::Unless),
        _ => None,
    }
}

/// Whether a phrase that narrows the statement starts here: "for orders over $50", "only on Sundays".
fn limits(words: &Sentence<'_>, at: usize) -> bool {
    let (before, term) = (words.term_before(at), words.term(at));
    if term == "only" {
        return before != "not" && english::is_preposition(words.term(at + 1));
    }
    if !LIMITING_PREPOSITIONS.contains(term) {
        return false;
    }
    let is_threshold = |at: usize| {
        THRESHOLDS.contains(words.term(at)) && words.words.get(at + 1).is_some_and(|word| word.kind != TokenKind::Word)
    };
    let has_threshold = matches!(term, "for" | "on") && (at + 2..=at + THRESHOLD_REACH).any(is_threshold);
    let ends_in_only =
        || words.term(words.clauses(at..at + 1).end.saturating_sub(2)) == "only" && words.term(at + 1) != "only";
    let follows_entitlement = ENTITLEMENTS.contains(before) && !UNIVERSALS.contains(words.term(at + 1));
    has_threshold || follows_entitlement || ends_in_only()
}

pub(super) fn dropped_rate(
    evidence: &Sentence<'_>,
    focus: Range<usize>,
    claim: &Sentence<'_>,
    upheld: Upheld<'_>,
) -> Option<Objection> {
    let is_claimed_amount =
        |&at: &usize| evidence.words[at].kind == TokenKind::Number && claim.has_stem(evidence.words[at].stem());
    focus.filter(is_claimed_amount).find_map(|amount| {
        let same_phrase =
            |&at: &usize| at == amount + 1 || evidence.words.get(at - 1).is_some_and(|word| word.is_content);
        let first = (amount + 1..=amount + RATE_REACH).take_while(same_phrase).find(|&at| is_rate(evidence, at))?;
        let rates = (first..).step_by(2).take_while(|&at| is_rate(evidence, at));
        let dropped = rates.filter(|&at| !names_period(claim, evidence.words[at + 1].stem()));
        dropped.map(|at| Objection::new(Qualifier::Rate, evidence.quote(at..at + 2))).find(upheld)
    })
}

fn is_rate(words: &Sentence<'_>, at: usize) -> bool {
    let Some(unit) = words.words.get(at + 1).filter(|word| word.kind == TokenKind::Word) else { return false };
    match words.term(at) {
        "per" => !matches!(unit.term.as_str(), "cent" | "the" | "se"),
        "/" => matches!(unit.stem(), "user" | "seat" | "person" | "unit" | "night") || PERIODS.contains(unit.stem()),
        "a" | "an" | "each" => {
            PERIODS.contains(unit.stem())
                && !matches!(words.term(at + 2), "ago" | "later" | "earlier" | "after" | "before")
        }
        _ => false,
    }
}

fn names_period(claim: &Sentence<'_>, stem: &str) -> bool {
    let period = PERIODS.line_of(stem);
    let names_it = |word: &str| period.is_some() && PERIODS.line_of(word) == period;
    claim.words.iter().any(|word| word.stem() == stem || names_it(word.stem()) || names_it(&word.term))
}
