//! Reasons for a person to look at an answer, whatever its verdict.

use jiff::civil;

use super::chat::Origin;
use super::{Examination, Grounder};
use crate::jobs::claims::{Check, LONGEST_CLAIM, dissenter};
use crate::text::{WordSet, terms};
use crate::value::{self, Locale};

crate::word_sets!("words.txt": FINANCIAL, LEGAL, PERIODS, POLICY, TIME_WORDS);

static TOPICS: [(&str, &WordSet); 3] = [("policy", &POLICY), ("legal", &LEGAL), ("financial", &FINANCIAL)];

impl Examination<'_> {
    /// A reason for each grounded claim on which another source says otherwise.
    pub(super) fn conflicts(&self) -> Vec<String> {
        let (grounder, texts) = (&self.grounder, &self.grounder.evidence.texts);
        let conflict = |Check { statement, passages, .. }: &Check| {
            let &(backing, _) = passages.first().filter(|_| statement.len() <= LONGEST_CLAIM && texts.len() > 1)?;
            let is_other = |document: usize| document != backing && *grounder.origin(document) != Origin::User;
            let other = dissenter(grounder.checker.sources.within(&is_other), statement)?;
            Some(format!(
                "sources conflict: [{}] and [{}] disagree on \"{statement}\"",
                texts[backing].id, texts[other].id
            ))
        };
        self.checks().filter(|check| check.decision.is_supported()).filter_map(conflict).collect()
    }

    /// The other reasons: a confidence that is neither low enough to reject nor high enough to trust, each sensitive
    /// topic that the question or the claims touch, and stale evidence.
    pub(super) fn concerns(&self, confidence: f64) -> Vec<String> {
        let options = self.grounder.checker.cx.options;
        let (medium, high) = (options.medium_threshold, options.high_threshold);
        let middling = format!("confidence {confidence} is between the thresholds {medium} and {high}");
        let middling = (medium..high).contains(&confidence).then_some(middling);
        let texts =
            [&self.grounder.evidence.question].into_iter().chain(self.checked.iter().map(|(own, _)| &own.statement));
        let words: Vec<String> = texts.flat_map(|text| terms(text)).collect();
        let topics = TOPICS.iter().filter_map(|(topic, cues)| {
            let cue = words.iter().find(|word| cues.contains(word))?;
            Some(format!("the topic involves {topic} matters (\"{cue}\")"))
        });
        middling.into_iter().chain(topics).chain(self.staleness()).collect()
    }

    /// A reason if the answer may have changed since its passages were written.
    fn staleness(&self) -> Option<String> {
        let Grounder { checker, evidence, .. } = &self.grounder;
        let locale = &checker.sources.locale;
        let written = |document: usize| match self.grounder.origin(document) {
            Origin::Passage(date) => Some(date.as_deref().and_then(|date| day(date, locale))),
            // A tool's result is as fresh as the conversation.
            _ => None,
        };
        let dates: Vec<Option<civil::Date>> = self.documents_used().filter_map(written).collect();
        let oldest = dates.iter().flatten().min().copied();
        let age = oldest.zip(evidence.as_of).map(|(written, today)| today.duration_since(written).as_hours() / 24);
        let is_old = age.map(|age| age > i64::from(checker.cx.options.max_passage_age_days));
        let is_fresh = !dates.contains(&None) && is_old == Some(false)
            || dates.is_empty() && self.documents_used().next().is_some();
        let dating = oldest.map_or("has no date".to_owned(), |date| format!("dates from {date}"));
        if let Some(cue) = time_cue(&evidence.question).filter(|_| !is_fresh) {
            return Some(format!("the question is time-sensitive (\"{cue}\"), and the evidence {dating}"));
        }
        let year = Some(oldest?.year());
        let asks_later =
            value::read(&evidence.question, locale).iter().flat_map(|own| own.date()).any(|own| own.year > year);
        (is_old == Some(true) || asks_later)
            .then(|| format!("the answer may have changed with time: the evidence {dating}"))
    }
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
