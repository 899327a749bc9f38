//! Claims that something was done, which only a tool result that succeeded can back.

use super::chat::{Call, Origin};
use crate::base::{FaultCode, Span};
use crate::document::{Document, content_stems};
use crate::jobs::claims::blame::Blame;
use crate::jobs::claims::check::{Check, Checker};
use crate::jobs::claims::claim::Claim;
use crate::jobs::claims::ruling::Ruling;
use crate::text::{Word, english, fold, key_words, terms};
use crate::value;

/// How many of a result's fields or words are read for its outcome.
const OUTCOME_REACH: usize = 60;
/// Longer results are data, not receipts, and their values are not all read.
const LONGEST_RECEIPT: usize = 4000;

crate::word_sets!("words.txt": ASIDES, DEEDS, LOOKING, PENDING, SETTING_OFF, UNDONE);

/// Checks a claim that reports an action. Other claims give nothing.
pub fn check(checker: &Checker<'_>, origins: &[Origin], statement: &str) -> Option<Check> {
    let claim = Claim::new(statement, &checker.sources.locale);
    let own = own_action(&claim);
    let verb = if claim.is_negative() { undone_action(&claim) } else { own.or_else(|| passive_action(&claim)) }?;
    let documents = &checker.sources.documents;
    let unnamed = Call::default();
    let results = origins.iter().enumerate().filter_map(|(index, origin)| match origin {
        Origin::Tool(call) => Some((index, call)),
        Origin::Passage(_) if own.is_some() && checker.sources.is_structured(index) => Some((index, &unnamed)),
        _ => None,
    });
    let attempts: Vec<_> =
        results.clone().filter(|&(index, call)| performs(call, &documents[index], &claim, verb)).collect();
    let cite = |index: usize, ruling, reason| {
        let mut check = checker.settled(statement, ruling, reason);
        check.decision.evidence.push(documents[index].evidence(Span::new(0, documents[index].text().len())));
        check.passages.extend((0..documents[index].passages().len().min(OUTCOME_REACH)).map(|at| (index, at)));
        check
    };
    let (done, failed): (Vec<_>, Vec<_>) =
        attempts.into_iter().partition(|&(index, call)| succeeded(call, &documents[index], verb));
    let accounts = |&&(index, call): &&(usize, &Call)| accounts_for(checker, call, &documents[index], &claim, verb);
    if claim.is_negative() {
        let &(index, _) = failed.iter().find(accounts).filter(|_| done.is_empty())?;
        return Some(cite(index, Ruling::Stated, "the tool result shows that it was not done"));
    }
    let blamed = |check: Check| Check {
        blames: vec![Blame::at(FaultCode::NotAsserted, &claim.words, verb.span, None)],
        ..check
    };
    if let Some(&(index, _)) = done.iter().find(accounts) {
        return Some(cite(index, Ruling::Stated, "a tool result shows that it was done"));
    }
    let may_be_it = |(index, call): (usize, &Call)| {
        let result = &documents[index];
        let has_its_values = !claim.values.is_empty() && has_values(&record_of(call, result), result, &claim);
        let bears_on_it = has_its_values && !call.name.is_empty() || !result.passages_with(verb.stem()).is_empty();
        bears_on_it && !only_looks(call) && succeeded(call, result, verb)
    };
    match (done.first(), failed.first()) {
        (Some(_), _) => None,
        (None, Some(&(index, _))) if shows_deed(&documents[index], verb) => None,
        (None, Some(&(index, _))) => {
            Some(blamed(cite(index, Ruling::Baseless, "the tool result shows that it was not done")))
        }
        // A call by another name may be the deed, if it has the claim's verb or values. The model reads its result.
        (None, None) if results.into_iter().any(may_be_it) => None,
        (None, None) => (own.is_some() && claim.words[0].term.starts_with('i'))
            .then(|| blamed(checker.settled(statement, Ruling::Baseless, "no tool result shows that it was done"))),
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

/// The verb of "I couldn't move…" or "…was not saved".
fn undone_action(claim: &Claim) -> Option<&Word> {
    let after = claim.words.iter().position(|word| english::is_negation(&word.term))?;
    claim.words[after + 1..].iter().find(|word| word.is_content && !ASIDES.contains(&word.term))
}

/// The lines of [`DEEDS`] that have a word, each of which is one meaning.
fn meanings(word: &str) -> Vec<usize> {
    let stem = english::stem(word);
    let has_it = |line: &str| line.split(' ').any(|deed| english::stem(deed) == stem);
    DEEDS.lines().enumerate().filter(|(_, line)| has_it(line)).map(|(at, _)| at).collect()
}

fn is_deed(verb: &Word) -> bool {
    let term = verb.term.as_str();
    let is_past = term.ends_with("ed") && !term.ends_with("eed") || verb.is_irregular();
    (is_past || matches!(term, "set" | "reset" | "put" | "taken" | "given")) && !LOOKING.contains(term)
}

/// Whether the result is that of an attempt at the action.
fn performs(call: &Call, result: &Document<'_>, claim: &Claim, verb: &Word) -> bool {
    let name = key_words(&call.name);
    let meant = meanings(&verb.term);
    // "Issued a voucher" is `send_voucher`, but "emailed a receipt" is not.
    let has_object = name.iter().skip(1).any(|noun| claim.has_stem(&english::stem(noun))) || claim.is_negative();
    let is_alike = |word: &String| meanings(word).iter().any(|meaning| meant.contains(meaning));
    // `client_email` holds an address, and shows no emailing.
    let mut words = (0..LONGEST_RECEIPT).map_while(|position| result.words().term(position));
    let is_reported = result.text().len() <= LONGEST_RECEIPT
        && words.any(|word| word == verb.term || claim.is_negative() && english::stem(word) == verb.stem());
    let is_named = name.iter().any(|word| english::stem(word) == verb.stem())
        || name.iter().any(is_alike) && (has_object || own_values_match(call, claim));
    !only_looks(call) && (is_named || is_reported)
}

fn only_looks(call: &Call) -> bool {
    key_words(&call.name).iter().any(|word| LOOKING.contains(word))
}

/// Whether a result with a failure in it also has the deed as done, for another of its items or as its state.
fn shows_deed(result: &Document<'_>, verb: &Word) -> bool {
    let mut cells = result.structure().records.iter().flat_map(|record| &record.cells).take(OUTCOME_REACH);
    cells.any(|cell| fold(if cell.text == "true" { &cell.label } else { &cell.text }) == verb.term)
}

/// Whether the claim names the call by one of its arguments.
fn own_values_match(call: &Call, claim: &Claim) -> bool {
    let arguments = content_stems(&call.arguments);
    claim.words.iter().any(|word| {
        (word.is_name || word.term.contains(char::is_numeric)) && arguments.iter().any(|stem| stem == word.stem())
    })
}

/// What is only pending has been started or submitted, but not done.
fn succeeded(call: &Call, result: &Document<'_>, verb: &Word) -> bool {
    let is_pending = |word: &String| PENDING.contains(word) && !SETTING_OFF.has_stem(verb.stem());
    let is_undone = |word: &String| UNDONE.contains(word) || is_pending(word) || english::is_negation(word);
    let mut cells = result.structure().records.iter().flat_map(|record| &record.cells).take(OUTCOME_REACH).peekable();
    if cells.peek().is_none() {
        let mut words = (0..OUTCOME_REACH).map_while(|position| result.words().term(position));
        return !call.is_error && !words.any(|word| word == "false" || is_undone(&word.to_owned()));
    }
    // `replacement_ordered: false` says nothing against a card's being frozen.
    let is_about_deed = |label: &str| match &key_words(label)[..] {
        [only] => only.ends_with("ed"),
        words => words.iter().any(|word| english::stem(word) == verb.stem()),
    };
    !call.is_error
        && !cells.any(|cell| match fold(&cell.label).as_str() {
            "error" | "errors" => cell.is_asserted() && !matches!(cell.text.as_str(), "false" | "0"),
            "status" | "result" | "state" | "message" | "code" => {
                terms(&cell.text).iter().any(is_undone) || cell.text.len() == 3 && cell.text.starts_with(['4', '5'])
            }
            label => cell.text == "false" && (label == "ok" || label.starts_with("succe") || is_about_deed(label)),
        })
}

/// A call and its result as one text.
fn record_of(call: &Call, result: &Document<'_>) -> String {
    let receipt = &result.text()[..result.text().floor_char_boundary(LONGEST_RECEIPT)];
    format!("{} {} {receipt}", key_words(&call.name).join(" "), call.arguments)
}

fn has_values(record: &str, result: &Document<'_>, claim: &Claim) -> bool {
    let values = value::read(record, result.locale());
    claim.values.iter().flat_map(value::Mention::parts).all(|claimed| {
        let is_in_cents = |stated: &value::Mention| {
            record.contains("cents") && stated.number().map(|cents| cents.shift(-2)) == claimed.number()
        };
        value::best_match(claimed, &values).is_some_and(|(_, agreement)| agreement.supports())
            || claimed.kind() == value::Kind::Money && values.iter().any(is_in_cents)
    })
}

/// Whether the call and its result hold every value of the claim, and the conversation its other words.
fn accounts_for(checker: &Checker<'_>, call: &Call, result: &Document<'_>, claim: &Claim, verb: &Word) -> bool {
    let record = record_of(call, result);
    let stems = content_stems(&record);
    let sources = checker.sources;
    // A reason has to come from this result, though other results may say what its ids stand for.
    let gives_reason = claim.words.iter().any(|word| matches!(word.term.as_str(), "because" | "since" | "as"));
    let is_given = |word: &Word| {
        let is_known = sources.knows(word.stem(), &|document| !gives_reason && sources.is_structured(document));
        stems.iter().any(|stem| stem == word.stem())
            || english::is_preposition(&word.term)
            || is_known && (claim.is_negative() || !word.is_name && !is_deed(word))
    };
    let mut details = claim.key_words().filter(|word| word.span != verb.span && !ASIDES.contains(&word.term));
    details.all(is_given) && has_values(&record, result, claim)
}
