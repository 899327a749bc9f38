//! Reasons for a person to look at an answer, whatever its verdict.

use jiff::civil;

use super::chat::Origin;
use super::grounding::Grounder;
use super::report::AnswerClaim;
use crate::jobs::Options;
use crate::jobs::claims::check::{Check, LONGEST_CLAIM};
use crate::jobs::claims::dissent;
use crate::text::{WordSet, terms};
use crate::value::{self, Locale};

static TOPICS: [(&str, WordSet); 3] = [
    ("policy", WordSet::new("policy policies compliance disciplinary entitled entitlement eligibility warranty")),
    (
        "legal",
        WordSet::new(
            "legal legally illegal law laws lawsuit lawyer solicitor attorney sue liable liability contract contracts \
             statute statutory regulation regulations gdpr copyright indemnity dismissal",
        ),
    ),
    (
        "financial",
        WordSet::new(
            "financial finance tax taxes vat invest investment investments loan loans mortgage pension salary payroll \
             refund refunds refunded reimburse reimbursed reimbursement expenses invoice invoices insurance debt billing",
        ),
    ),
];

crate::word_sets!("words.txt": PERIODS, TIME_WORDS);

/// A reason for each grounded claim on which another source says otherwise.
pub fn conflicts(grounder: &Grounder<'_>, checks: &[Check]) -> Vec<String> {
    let sources = grounder.checker.sources;
    let name = |document: usize| sources.documents[document].id().unwrap_or_default();
    let conflict = |check: &Check| {
        let &(backing, _) = check.passages.first().filter(|_| check.statement.len() <= LONGEST_CLAIM)?;
        let is_other = |document: usize| document != backing && grounder.origins[document] != Origin::User;
        let other = dissent::find(sources, &check.statement, &is_other)?;
        Some(format!("sources conflict: [{}] and [{}] disagree on \"{}\"", name(backing), name(other), check.statement))
    };
    let is_backed = |check: &&Check| check.decision.is_supported() && sources.documents.len() > 1;
    checks.iter().filter(is_backed).filter_map(conflict).collect()
}

/// A reason if the confidence is neither low enough to reject nor high enough to trust.
pub fn middling_confidence(confidence: f64, options: &Options) -> Option<String> {
    let (medium, high) = (options.medium_threshold, options.high_threshold);
    (medium..high)
        .contains(&confidence)
        .then(|| format!("confidence {confidence} is between the thresholds {medium} and {high}"))
}

/// A reason for each sensitive topic that the question or the claims touch.
pub fn sensitive_topics(question: &str, claims: &[AnswerClaim]) -> Vec<String> {
    let texts = std::iter::once(question).chain(claims.iter().map(|claim| claim.statement.as_str()));
    let words: Vec<String> = texts.flat_map(terms).collect();
    let touched =
        TOPICS.iter().filter_map(|(topic, cues)| Some((topic, words.iter().find(|word| cues.contains(word))?)));
    touched.map(|(topic, cue)| format!("the topic involves {topic} matters (\"{cue}\")")).collect()
}

/// A reason if the answer may have changed since its passages were written.
pub fn staleness(
    grounder: &Grounder<'_>,
    question: &str,
    checks: &[Check],
    as_of: Option<civil::Date>,
) -> Option<String> {
    let Grounder { checker, origins, .. } = grounder;
    let locale = &checker.sources.locale;
    let used: Vec<usize> = checks.iter().filter_map(|check| Some(check.passages.first()?.0)).collect();
    let written = |&document: &usize| match &origins[document] {
        Origin::Passage(date) => Some(date.as_deref().and_then(|date| day(date, locale))),
        // A tool's result is as fresh as the conversation.
        _ => None,
    };
    let dates: Vec<Option<civil::Date>> = used.iter().filter_map(written).collect();
    let oldest = dates.iter().flatten().min().copied();
    let max_age = i64::from(checker.cx.options.max_passage_age_days);
    let age = oldest.zip(as_of).map(|(written, today)| today.duration_since(written).as_hours() / 24);
    let asked_year = value::read(question, locale).iter().filter_map(|mention| mention.date()?.year).max();

    let is_fresh = dates.iter().all(Option::is_some) && age.is_some_and(|age| age <= max_age)
        || dates.is_empty() && !used.is_empty();
    let dating = oldest.map_or("has no date".to_owned(), |date| format!("dates from {date}"));
    if let Some(cue) = time_cue(question).filter(|_| !is_fresh) {
        return Some(format!("the question is time-sensitive (\"{cue}\"), and the evidence {dating}"));
    }
    let is_outdated =
        age.is_some_and(|age| age > max_age) || oldest.zip(asked_year).is_some_and(|(date, year)| year > date.year());
    is_outdated.then(|| format!("the answer may have changed with time: the evidence {dating}"))
}

/// The first day of the date that `text` gives.
pub fn day(text: &str, locale: &Locale) -> Option<civil::Date> {
    let date = value::read(text, locale).iter().find_map(value::Mention::date)?;
    civil::Date::new(date.year?, date.month.unwrap_or(1) as i8, date.day.unwrap_or(1) as i8).ok()
}

fn time_cue(question: &str) -> Option<String> {
    let words = terms(question);
    let period = || {
        words.windows(2).find(|pair| matches!(pair[0].as_str(), "this" | "next" | "last") && PERIODS.contains(&pair[1]))
    };
    words.iter().find(|word| TIME_WORDS.contains(word)).cloned().or_else(|| period().map(|pair| pair.join(" ")))
}
