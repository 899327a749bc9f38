//! Claims that something was done, which only a tool result that succeeded can back.

use super::chat::{Call, Origin};
use crate::base::Span;
use crate::document::{Document, content_stems};
use crate::jobs::claims::check::{Check, Checker};
use crate::jobs::claims::claim::Claim;
use crate::jobs::claims::ruling::Ruling;
use crate::text::{Word, english, fold, key_words, terms};
use crate::value;

/// How many of a result's fields or words are read for its outcome.
const OUTCOME_REACH: usize = 60;
/// Longer results are data, not receipts, and their values are not all read.
const LONGEST_RECEIPT: usize = 4000;

crate::word_sets!("words.txt": ASIDES, LOOKING, UNDONE);

/// Checks a claim that reports an action. Other claims give nothing.
pub fn check(checker: &Checker<'_>, origins: &[Origin], statement: &str) -> Option<Check> {
    let claim = Claim::new(statement, &checker.sources.locale);
    let own = own_action(&claim);
    let verb = own.or_else(|| passive_action(&claim)).filter(|_| !claim.is_negative())?;
    let documents = &checker.sources.documents;
    let unnamed = Call::default();
    let results = origins.iter().enumerate().filter_map(|(index, origin)| match origin {
        Origin::Tool(call) => Some((index, call)),
        Origin::Passage(_) if own.is_some() && checker.sources.is_structured(index) => Some((index, &unnamed)),
        _ => None,
    });
    let attempts: Vec<_> = results.filter(|&(index, call)| performs(call, &documents[index], verb)).collect();
    let cite = |index: usize, ruling, reason| {
        let mut check = checker.settled(statement, ruling, reason);
        check.decision.evidence.push(documents[index].evidence(Span::new(0, documents[index].text().len())));
        check.passages.extend((0..documents[index].passages().len().min(OUTCOME_REACH)).map(|at| (index, at)));
        check
    };
    let (done, failed): (Vec<_>, Vec<_>) =
        attempts.into_iter().partition(|&(index, call)| succeeded(call, &documents[index]));
    if let Some(&(index, _)) = done.iter().find(|&&(index, call)| accounts_for(call, &documents[index], &claim, verb)) {
        return Some(cite(index, Ruling::Stated, "a tool result shows that it was done"));
    }
    match (done.first(), failed.first()) {
        (Some(_), _) => None,
        (None, Some(&(index, _))) => Some(cite(index, Ruling::Baseless, "the tool result shows that it was not done")),
        (None, None) => (own.is_some() && claim.words[0].term.starts_with('i'))
            .then(|| checker.settled(statement, Ruling::Baseless, "no tool result shows that it was done")),
    }
}

/// Whether the statement is the assistant's own report of an action, for which a retrieved text is no evidence.
pub fn is_own_report(checker: &Checker<'_>, statement: &str) -> bool {
    let claim = Claim::new(statement, &checker.sources.locale);
    own_action(&claim).is_some() && claim.words[0].term.starts_with('i')
}

/// The verb of "I have cancelled…" or "We refunded…".
fn own_action(claim: &Claim) -> Option<&Word> {
    let (speaker, rest) = claim.words.split_first()?;
    let verb = rest.iter().find(|word| !ASIDES.contains(&word.term))?;
    (matches!(speaker.term.as_str(), "i" | "we" | "i've" | "we've") && is_deed(verb)).then_some(verb)
}

/// The verb of "…has been cancelled" or "…is now booked".
fn passive_action(claim: &Claim) -> Option<&Word> {
    let after = claim.words.iter().position(|word| matches!(word.term.as_str(), "been" | "was" | "were" | "now"))?;
    claim.words[after + 1..].iter().find(|word| !ASIDES.contains(&word.term)).filter(|verb| is_deed(verb))
}

fn is_deed(verb: &Word) -> bool {
    let term = verb.term.as_str();
    let is_past = term.ends_with("ed") && !term.ends_with("eed") || verb.is_irregular();
    (is_past || matches!(term, "set" | "reset" | "put" | "taken" | "given")) && !LOOKING.contains(term)
}

/// Whether the result is that of an attempt at the action.
fn performs(call: &Call, result: &Document<'_>, verb: &Word) -> bool {
    let name = key_words(&call.name);
    let only_looks = name.iter().any(|word| LOOKING.contains(word));
    let is_named = name.iter().any(|word| english::stem(word) == verb.stem());
    !only_looks && (is_named || !result.passages_with(verb.stem()).is_empty() && result.text().len() <= LONGEST_RECEIPT)
}

fn succeeded(call: &Call, result: &Document<'_>) -> bool {
    let is_undone = |word: &String| UNDONE.contains(word) || english::is_negation(word);
    let mut cells = result.structure().records.iter().flat_map(|record| &record.cells).take(OUTCOME_REACH).peekable();
    if cells.peek().is_none() {
        let mut words = (0..OUTCOME_REACH).map_while(|position| result.words().term(position));
        return !call.is_error && !words.any(|word| word == "false" || is_undone(&word.to_owned()));
    }
    !call.is_error
        && !cells.any(|cell| match fold(&cell.label).as_str() {
            "error" | "errors" => cell.is_asserted() && !matches!(cell.text.as_str(), "false" | "0"),
            "status" | "result" | "state" | "message" | "code" => {
                terms(&cell.text).iter().any(is_undone) || cell.text.len() == 3 && cell.text.starts_with(['4', '5'])
            }
            label => cell.text == "false" && (label == "ok" || label.starts_with("succe") || label.ends_with("ed")),
        })
}

/// Whether the call and its result hold every word and value of the claim.
fn accounts_for(call: &Call, result: &Document<'_>, claim: &Claim, verb: &Word) -> bool {
    let receipt = &result.text()[..result.text().floor_char_boundary(LONGEST_RECEIPT)];
    let record = format!("{} {} {receipt}", key_words(&call.name).join(" "), call.arguments);
    let (stems, values) = (content_stems(&record), value::read(&record, result.locale()));
    let is_stated = |claimed: &value::Mention| {
        value::best_match(claimed, &values).is_some_and(|(_, agreement)| agreement.supports())
    };
    let mut details = claim.key_words().filter(|word| word.span != verb.span && !ASIDES.contains(&word.term));
    details.all(|word| stems.iter().any(|stem| stem == word.stem())) && claim.values.iter().all(is_stated)
}
