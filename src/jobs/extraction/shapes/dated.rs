//! The first dates of an entry, which are its own: a span, a start with no end, or the one date on which it ended.

use super::Shaped;
use crate::base::Span;
use crate::document::spelling;
use crate::field::Key;
use crate::field::claimed::{Claimed, Reading};
use crate::field::concepts::is_one_of;
use crate::value::Mention;

crate::word_sets!("words.txt": ONGOING);

const DASHES: [&str; 5] = ["-", "–", "—", "to ", "until "];

struct Period<'m> {
    first: &'m Mention,
    end: Option<&'m Mention>,
    is_ongoing: bool,
    /// The entry has no other date.
    is_alone: bool,
}

/// Whether the words say that something has not ended.
pub(super) fn is_ongoing(words: &str) -> bool {
    ONGOING.contains(&spelling(words))
}

fn period<'m>(shaped: &Shaped<'m>) -> Option<Period<'m>> {
    let entry = shaped.entry;
    let mut dates =
        shaped.figures.iter().flat_map(|mention| mention.parts()).filter(|mention| mention.date().is_some());
    let (first, second) = (dates.next()?, dates.next());
    let rest =
        DASHES.iter().find_map(|dash| entry.after(first.span).strip_prefix(dash)).unwrap_or_default().trim_start();
    let end = second.filter(|end| rest.starts_with(end.span.of(entry.document.text())));
    let is_ongoing =
        rest.split_whitespace().next().is_some_and(is_ongoing) || entry.before(first.span).ends_with("ince");
    Some(Period { first, end, is_ongoing, is_alone: second.is_none() })
}

/// The date that an entry gives for a key.
pub(super) fn date<'m>(shaped: &Shaped<'m>, key: &Key) -> Option<&'m Mention> {
    let (period, own) = (period(shaped)?, &key.own);
    let is_plain =
        !own.is_empty() && own.iter().all(|concept| is_one_of(concept, "end date year graduation completion"));
    match period.end {
        _ if own.has_any("start") => (period.is_ongoing || period.end.is_some()).then_some(period.first),
        Some(end) => own.has_any("end graduation year completion").then_some(end),
        None => (is_plain && period.is_alone && !period.is_ongoing).then_some(period.first),
    }
}

/// What an entry's dates say of a date, of "Present", or of whether it is current.
pub(super) fn read(shaped: &Shaped, claimed: &Claimed) -> Option<(Reading, Span)> {
    let (period, own) = (period(shaped)?, &claimed.key.own);
    let span = period.end.map_or(period.first.span, |end| period.first.span.join(end.span));
    if let Some(is_current) = claimed.value.as_bool() {
        let is_told = own.has_any("current") && (period.is_ongoing || period.end.is_some());
        return is_told.then_some((Reading::of_match(is_current == period.is_ongoing), span));
    }
    if own.has_any("end") && (period.is_ongoing || is_ongoing(&claimed.text)) {
        return Some((Reading::of_match(period.is_ongoing && is_ongoing(&claimed.text)), span));
    }
    date(shaped, claimed.key).map(|stated| (claimed.against_mention(stated), stated.span))
}
