//! Checks generated text against a record of data.
//!
//! A text is read as sentences of terms (`reading`). The rule pack for the record's shape (`sport`) settles what it
//! understands, the `general` rules bind the remaining values and words to fields, and what is left goes up the
//! cascade (`inquiry`) or is listed as unchecked.

mod calendar;
mod check;
mod claimed;
mod engine;
mod general;
mod inquiry;
mod ledger;
mod reading;
mod record;
mod report;
mod request;
mod rules;
mod sport;
#[cfg(test)]
mod tests;

pub use report::{
    CheckedStatement, FactCode, FactFinding, FactsResult, HeldPeriod, StatementPlace, UncheckedStatement,
};
pub use request::{FactsRequest, Signal};
pub use rules::{FactLimit, FactRules};

use calendar::Moment;
use check::{Check, Focus, json_number, show};
use engine::Engine;
use ledger::{Entry, Fault, Outcome};
use reading::{Marked, Pattern, Referent, Role, TermKind, Who, patterns};
use record::{Field, ROOT, Record};
use rules::{Rules, Tolerance};
use sport::Sport;

use crate::base::limits::{count_values, require_at_most, require_length};
use crate::base::{Error, Result, Tier, Utf16Map, work};
use crate::jobs::Context;

const MOST_RECORD_VALUES: usize = 200_000;

/// Checks the request's texts and claimed values against its record.
///
/// # Errors
/// If the record is missing or empty, there is nothing to check, or a rule or snapshot cannot be used, or if the
/// request is aborted.
pub async fn verify(request: &FactsRequest, cx: &Context<'_>) -> Result<FactsResult> {
    let options = cx.options;
    require_at_most("record", count_values(&request.record), MOST_RECORD_VALUES, "values")?;
    let mut record = Record::new(&request.record)?;
    let texts = texts_of(request)?;
    let rules = Rules::new(&options.rules, request.rules.as_ref())?;
    let has_zone = request.time_zone.is_some() || options.time_zone.is_some();
    let sport = sport::find_teams(&mut record).map(|teams| Sport::new(&record, teams, &rules, request, has_zone));
    let engine = Engine::new(&record, &rules, options.source_locale(), sport.transpose()?);

    let mut result = FactsResult::default();
    for (field, value, outcome) in request.claimed.iter().flat_map(|claimed| engine.check_claimed(claimed)) {
        let text = crate::field::text_of(value);
        result.add(StatementPlace { field, start: None, end: None, text }, outcome, Tier::Match, None);
    }
    let mut ledgers: Vec<_> = texts.iter().map(|&(_, text)| (text, engine.check(text))).collect();
    inquiry::settle(&request.record, &mut ledgers, cx).await?;
    result.usage = cx.usage();

    let corrected =
        texts.iter().zip(&ledgers).map(|(&(field, text), (_, own))| Some((field, engine.correct(text, own)?)));
    let corrections: Option<Vec<_>> = if result.findings.is_empty() { corrected.collect() } else { None };
    for ((field, text), (_, ledger)) in texts.into_iter().zip(ledgers) {
        let offsets = Utf16Map::new(text);
        for Entry { span, outcome, tier, derivation, .. } in ledger {
            let [start, end] = [span.start, span.end].map(|byte| Some(offsets.offset(byte)));
            let place = StatementPlace { field: field.to_owned(), start, end, text: span.of(text).to_owned() };
            result.add(place, outcome, tier, derivation);
        }
    }
    result.conclude(request.strict.unwrap_or(options.strict), &corrections.unwrap_or_default());
    Ok(result)
}

/// Each text of the request, with the name of its field.
fn texts_of(request: &FactsRequest) -> Result<Vec<(&'static str, &str)>> {
    let signal = request.signal.iter().flat_map(|Signal { pick, reasoning, tweet_text }| {
        [("pick", pick), ("reasoning", reasoning), ("tweet_text", tweet_text)]
    });
    let fields = [("text", &request.text)].into_iter().chain(signal);
    let texts: Vec<_> = fields.filter_map(|(field, text)| Some((field, text.as_deref()?))).collect();
    if texts.is_empty() && request.claimed.is_none() {
        return Err(Error::input("text, signal (pick, reasoning or tweet_text) or claimed must be given"));
    }
    texts.iter().try_for_each(|(field, text)| require_length(field, text))?;
    Ok(texts)
}

impl FactsResult {
    fn add(&mut self, place: StatementPlace, outcome: Outcome, tier: Tier, derivation: Option<String>) {
        let (path, agrees) = match outcome {
            Outcome::Agrees(path) => (path, true),
            Outcome::Unchecked { reason, about_record } => {
                return self.unchecked.push(UncheckedStatement { place, reason, about_record });
            }
            Outcome::Wrong(fault) => {
                let Fault { code, path, claimed, actual, truth, held, .. } = *fault;
                let StatementPlace { field, start, text, .. } = &place;
                let (source, truth) = (if start.is_some() { "" } else { "claimed " }, truth.trim_end_matches('.'));
                let message = format!("{}: {source}{field} says \"{text}\", but {truth}.", code.heading());
                let (claimed, place) = (claimed.unwrap_or_else(|| text.as_str().into()), place.clone());
                self.findings.push(FactFinding {
                    code,
                    place,
                    path: path.clone(),
                    claimed,
                    actual,
                    message,
                    tier,
                    held,
                });
                (path, false)
            }
        };
        self.checked.push(CheckedStatement { place, path, agrees, tier, derivation });
    }

    /// Gives the verdict. `corrections` holds every text put right, or nothing if one could not be.
    fn conclude(&mut self, is_strict: bool, corrections: &[(&str, String)]) {
        self.issues = self.findings.iter().map(|finding| finding.message.clone()).collect();
        if self.checked.is_empty() {
            self.issues.push("Nothing checked: no statement could be bound to the record.".to_owned());
        }
        let failing = self.unchecked.iter().filter(|left| is_strict || left.reason == work::SPENT);
        for UncheckedStatement { place, reason, .. } in failing {
            self.issues.push(format!("Unchecked: {} says \"{}\". {reason}", place.field, place.text));
        }
        self.passed = self.issues.is_empty();
        if !self.findings.is_empty() && (!is_strict || self.unchecked.is_empty()) {
            let corrected = |wanted| Some(corrections.iter().find(|(field, _)| *field == wanted)?.1.clone());
            let [text, pick, reasoning, tweet_text] = ["text", "pick", "reasoning", "tweet_text"].map(corrected);
            self.corrected_text = text.or_else(|| tweet_text.clone());
            self.corrected_signal =
                Some(Signal { pick, reasoning, tweet_text }).filter(|own| *own != Signal::default());
        }
    }
}
