//! Where a source states a property's value, whoever it is said of.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::base::Span;
use crate::document::Document;
use crate::document::names::{self, Likeness};
use crate::value::{self, Kind, Mention};

/// What a source has of a value.
pub(super) enum Occurrence {
    /// The value itself, at these places, in order.
    Stated(Rc<[Span]>),
    /// Another word that looks like it.
    NearMiss(Span, f64),
    /// Nothing, and it is or holds a number or date, which no paraphrase could supply.
    NumberAbsent,
    /// Nothing in these words; the source may still say it in others.
    Unstated,
}

/// A JSON scalar as a number, sum, measure, date or time, if it is one.
pub(super) fn as_mention(document: &Document<'_>, value: &Value) -> Option<Mention> {
    match value {
        Value::Number(number) => Mention::from_json(number),
        Value::String(text) => {
            value::parse(text.trim(), document.locale()).filter(|mention| !mention.spelled || text.contains(' '))
        }
        _ => None,
    }
}

/// The places in `passages` that state a value.
pub(super) fn of_mention(
    document: &Document<'_>,
    claimed: &Mention,
    passages: impl Iterator<Item = usize>,
) -> Vec<Span> {
    let in_passage = |passage: usize| {
        let stated = document.values(passage);
        let whole_or_part = stated.iter().flat_map(|mention| {
            std::iter::once(mention).chain(mention.parts().iter().filter(|_| is_span_of_dates(mention)))
        });
        let spans: Vec<Span> = whole_or_part
            .filter(|stated| value::compare(claimed, stated).supports())
            .map(|stated| stated.span)
            .collect();
        if !spans.is_empty() {
            return spans;
        }
        // A range or a date with its time may be stated in pieces.
        value::best_match(claimed, stated)
            .filter(|(_, agreement)| agreement.supports())
            .map(|(at, _)| stated[at].span)
            .into_iter()
            .collect()
    };
    passages.flat_map(in_passage).collect()
}

/// Either end of "1904–1988" is a fact of its own; either end of "5–10 km" is not.
fn is_span_of_dates(mention: &Mention) -> bool {
    mention.parts().len() > 1
        && (matches!(mention.kind(), Kind::Time | Kind::Weekday)
            || mention.parts().iter().all(|end| end.date().is_some()))
}

/// What the source has of a text value.
pub(super) fn of_text(document: &Document<'_>, text: &str, threshold: f64, nearby: &[usize]) -> Occurrence {
    match names::locate(document, text) {
        Some(found) if found.is_accepted(threshold) => Occurrence::Stated(found.spans),
        Some(found) if found.likeness == Likeness::OtherDigits => Occurrence::NumberAbsent,
        _ if has_absent_number(document, text, nearby) => Occurrence::NumberAbsent,
        // Common words are left to the model, which knows that "renewal" and "renews" are one thing.
        Some(found) if text.contains(char::is_uppercase) => Occurrence::NearMiss(found.closest, found.score),
        _ => Occurrence::Unstated,
    }
}

/// Whether `text` holds a number that the source has neither as written nor, in the `nearby` passages, as a value.
pub(crate) fn has_absent_number(document: &Document<'_>, text: &str, nearby: &[usize]) -> bool {
    let mut seen = FxHashSet::default();
    value::read(text, document.locale())
        .iter()
        .filter(|mention| !mention.spelled && mention.kind() != Kind::Weekday && seen.insert(mention.span.of(text)))
        .any(|mention| {
            document.find(mention.span.of(text)).is_empty()
                && of_mention(document, mention, nearby.iter().copied()).is_empty()
        })
}
