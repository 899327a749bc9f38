//! Claims that something was done, which only a tool result that succeeded can back.

use super::chat::{Call, Origin};
use super::grounding::Grounder;
use crate::base::{FaultCode, Span};
use crate::document::layout::Cell;
use crate::document::{Document, content_stems};
use crate::jobs::claims::{Check, Claim, Ruling, Sources};
use crate::text::{Word, english, fold, key_words, terms};
use crate::value::{self, Kind, Mention};

/// How many of a result's fields or words are read for its outcome.
const OUTCOME_REACH: usize = 60;
/// Longer results are data, not receipts, and their values are not all read.
const LONGEST_RECEIPT: usize = 4000;

crate::word_sets!("words.txt": ASIDES, DEEDS, LOOKING, PENDING, SETTING_OFF, UNDONE);

/// Checks a claim that reports an action. Other claims give nothing.
pub fn check(grounder: &Grounder<'_>, claim: &Claim) -> Option<Check> {
    let (checker, sources) = (&grounder.checker, &grounder.checker.sources);
    let own = own_action(claim);
    let verb = if claim.is_negative() { undone_action(claim) } else { own.or_else(|| passive_action(claim)) }?;
    let unnamed = Call::default();
    let receipts = sources.documents.iter().enumerate().filter_map(|(index, result)| {
        let call = match grounder.origin(index) {
            Origin::Tool(call) => call,
            Origin::Passage(_) if own.is_some() && sources.is_structured(index) => &unnamed,
            _ => return None,
        };
        let name = key_words(&call.name);
        name.iter().all(|word| !LOOKING.contains(word)).then_some(Receipt { index, call, name, result, claim, verb })
    });
    let receipts: Vec<Receipt> = receipts.collect();
    let (done, failed): (Vec<_>, Vec<_>) =
        receipts.iter().filter(|own| own.is_attempt()).partition(|own| own.succeeded());
    let cite = |&Receipt { index, result, .. }: &Receipt, ruling, outcome| {
        let mut check = checker.settled(&claim.statement, ruling, outcome);
        check.decision.evidence.push(result.evidence(Span::new(0, result.text().len())));
        Check { passages: (0..result.passages().len().min(OUTCOME_REACH)).map(|at| (index, at)).collect(), ..check }
    };
    let not_done = "the tool result shows that it was not done";
    if claim.is_negative() {
        let failure = failed.iter().find(|own| done.is_empty() && own.accounts_for_claim(sources))?;
        return Some(cite(failure, Ruling::Stated, not_done));
    }
    if !done.is_empty() {
        let success = done.iter().find(|own| own.accounts_for_claim(sources))?;
        return Some(cite(success, Ruling::Stated, "a tool result shows that it was done"));
    }
    let check = match failed.first() {
        Some(failure) if !failure.shows_deed() => cite(failure, Ruling::Baseless, not_done),
        None if is_own_report(claim) && !receipts.iter().any(Receipt::may_be_deed) => {
            checker.settled(&claim.statement, Ruling::Baseless, "no tool result shows that it was done")
        }
        _ => return None,
    };
    Some(Check { blames: vec![claim.blame(FaultCode::NotAsserted, verb.span, None)], ..check })
}

/// Whether the claim is the assistant's own report of an action, for which a retrieved text is no evidence.
pub fn is_own_report(claim: &Claim) -> bool {
    own_action(claim).is_some() && claim.words[0].term.starts_with('i')
}

/// The verb of "I have cancelled…" or "We refunded…".
fn own_action(claim: &Claim) -> Option<&Word> {
    let (speaker, rest) = claim.words.split_first()?;
    matches!(speaker.term.as_str(), "i" | "we" | "i've" | "we've").then(|| opening_deed(rest))?
}

/// The verb of "…has been cancelled" or "…is now booked".
fn passive_action(claim: &Claim) -> Option<&Word> {
    let after = claim.words.iter().position(|word| matches!(word.term.as_str(), "been" | "was" | "were" | "now"))?;
    opening_deed(&claim.words[after + 1..])
}

/// The verb of "I couldn't move…" or "…was not saved".
fn undone_action(claim: &Claim) -> Option<&Word> {
    let after = claim.words.iter().position(|word| english::is_negation(&word.term))?;
    claim.words[after + 1..].iter().find(|word| word.is_content && !ASIDES.contains(&word.term))
}

fn opening_deed(words: &[Word]) -> Option<&Word> {
    words.iter().find(|word| !ASIDES.contains(&word.term)).filter(|verb| is_deed(verb))
}

fn is_deed(verb: &Word) -> bool {
    let term = verb.term.as_str();
    let is_past = term.ends_with("ed") && !term.ends_with("eed") || verb.is_irregular();
    (is_past || matches!(term, "set" | "reset" | "put" | "taken" | "given")) && !LOOKING.contains(term)
}

/// The result of a call that does more than look something up, beside the claim of an action.
struct Receipt<'a> {
    /// The index of the result among the documents.
    index: usize,
    call: &'a Call,
    /// The words of the tool's name.
    name: Vec<String>,
    result: &'a Document<'a>,
    claim: &'a Claim,
    verb: &'a Word,
}

impl Receipt<'_> {
    /// Whether the call was an attempt at the action.
    fn is_attempt(&self) -> bool {
        let Self { claim, verb, result, .. } = *self;
        let name: Vec<String> = self.name.iter().map(|word| english::stem(word)).collect();
        let has = |meaning: &str, stem: &str| meaning.split(' ').any(|deed| english::stem(deed) == stem);
        let is_alike = |meaning| name.iter().any(|stem| has(meaning, stem)) && has(meaning, verb.stem());
        // "Issued a voucher" is `send_voucher`, but "emailed a receipt" is not.
        let has_object = name.iter().skip(1).any(|noun| claim.has_stem(noun)) || claim.is_negative();
        let names_argument = || {
            let arguments = content_stems(&self.call.arguments);
            let mut ids = claim.words.iter().filter(|word| word.is_name || word.term.contains(char::is_numeric));
            ids.any(|word| arguments.iter().any(|stem| stem == word.stem()))
        };
        // `client_email` holds an address, and shows no emailing.
        let reports = |word: &str| word == verb.term || claim.is_negative() && english::stem(word) == verb.stem();
        name.iter().any(|stem| stem == verb.stem())
            || result.text().len() <= LONGEST_RECEIPT && result.words().vocabulary().any(reports)
            || (has_object || names_argument()) && DEEDS.lines().any(is_alike)
    }

    /// A call by another name may be the deed, if it has the claim's verb or values. The model reads its result.
    fn may_be_deed(&self) -> bool {
        let has_values = || !self.claim.values().is_empty() && !self.call.name.is_empty() && self.has_values();
        (!self.result.passages_with(self.verb.stem()).is_empty() || has_values()) && self.succeeded()
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.result.structure().records.iter().flat_map(|record| &record.cells).take(OUTCOME_REACH)
    }

    /// Whether a result with a failure in it also has the deed as done, for another of its items or as its state.
    fn shows_deed(&self) -> bool {
        self.cells().any(|cell| fold(if cell.text == "true" { &cell.label } else { &cell.text }) == self.verb.term)
    }

    /// What is only pending has been started or submitted, but not done.
    fn succeeded(&self) -> bool {
        let is_pending = |word: &str| PENDING.contains(word) && !SETTING_OFF.has_stem(self.verb.stem());
        let is_undone = |word: &str| UNDONE.contains(word) || is_pending(word) || english::is_negation(word);
        // `replacement_ordered: false` says nothing against a card's being frozen.
        let is_about_deed = |label: &str| match &key_words(label)[..] {
            [only] => only.ends_with("ed"),
            words => words.iter().any(|word| english::stem(word) == self.verb.stem()),
        };
        let is_failure = |cell: &Cell| match fold(&cell.label).as_str() {
            "error" | "errors" => cell.is_asserted() && !matches!(cell.text.as_str(), "false" | "0"),
            "status" | "result" | "state" | "message" | "code" => {
                let is_http_error = cell.text.len() == 3 && cell.text.starts_with(['4', '5']);
                is_http_error || terms(&cell.text).iter().any(|word| is_undone(word))
            }
            label => cell.text == "false" && (label == "ok" || label.starts_with("succe") || is_about_deed(label)),
        };
        let mut words = (0..OUTCOME_REACH).map_while(|position| self.result.words().term(position));
        let fails_in_words = self.cells().next().is_none() && words.any(|word| word == "false" || is_undone(word));
        !(self.call.is_error || fails_in_words || self.cells().any(is_failure))
    }

    /// The call and its result as one text.
    fn text(&self) -> String {
        let result = self.result.text();
        format!(
            "{} {} {}",
            self.name.join(" "),
            self.call.arguments,
            &result[..result.floor_char_boundary(LONGEST_RECEIPT)]
        )
    }

    fn has_values(&self) -> bool {
        let text = self.text();
        let values = value::read(&text, self.result.locale());
        self.claim.values().iter().flat_map(Mention::parts).all(|claimed| {
            let is_in_cents = |stated: &Mention| stated.number().map(|cents| cents.shift(-2)) == claimed.number();
            value::best_match(claimed, &values).is_some_and(|(_, agreement)| agreement.supports())
                || claimed.kind() == Kind::Money && text.contains("cents") && values.iter().any(is_in_cents)
        })
    }

    /// Whether the call and its result hold every value of the claim, and the conversation its other words.
    fn accounts_for_claim(&self, sources: &Sources<'_>) -> bool {
        let (claim, stems) = (self.claim, content_stems(&self.text()));
        // A reason has to come from this result, though other results may say what its ids stand for.
        let gives_reason = claim.words.iter().any(|word| matches!(word.term.as_str(), "because" | "since" | "as"));
        let may_explain = |document| !gives_reason && sources.is_structured(document);
        let is_given = |word: &Word| {
            stems.iter().any(|stem| stem == word.stem())
                || english::is_preposition(&word.term)
                || (claim.is_negative() || !word.is_name && !is_deed(word))
                    && sources.within(&may_explain).knows(word.stem())
        };
        let mut details = claim.key_words().filter(|word| word.span != self.verb.span && !ASIDES.contains(&word.term));
        details.all(is_given) && self.has_values()
    }
}
