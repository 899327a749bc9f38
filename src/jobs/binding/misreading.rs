//! Signs that the value at a place is the claimed one only in its digits. The model reads past all of them.

use std::cell::LazyCell;

use super::Property;
use crate::base::Span;
use crate::document::Document;
use crate::field::Key;
use crate::text::{key_words, quote};
use crate::value::{self, Bound, Kind, Measure, Mention, Unit};

/// The concepts of keys that ask for one end of a range, or one side of a score.
const ENDS: &str =
    "min max start end low lower lowest high higher highest upper from to base score goal point win loss";

/// Why the value at `place` may not be the property's, written as `written`.
pub(super) fn caveat(
    document: &Document<'_>,
    passage: usize,
    place: Span,
    property: &Property<'_>,
    written: &str,
) -> Option<String> {
    let stated = document.values(passage).iter().find(|mention| mention.span.contains(place))?;
    let words = stated.span.of(document.text());
    let key = LazyCell::new(|| Key::new(property.path, property.title.as_slice()));
    let fault = if stated.span != place && is_range(document, passage, stated) && !names_an_end(property, &key) {
        "is a range"
    } else if stated.bound != Bound::Exact && is_bare(property) && key.outruns(stated) {
        "is only a limit"
    } else if is_in_other_unit(property, stated)
        || is_bare(property) && key.is_other_scale(&document.text()[stated.span.end..])
    {
        "is in another unit than the key"
    } else if words != written && property.value.is_string() && key.is_misspelt_code(written, words) {
        "is not written the same"
    } else {
        return None;
    };
    Some(format!("{} {fault}", quote(words)))
}

/// Either end of a span of dates is a fact of its own, and "2-3" in prose is as likely a score.
fn is_range(document: &Document<'_>, passage: usize, stated: &Mention) -> bool {
    match (stated.kind(), stated.parts()) {
        (Kind::Date | Kind::Time | Kind::Weekday, _) => false,
        (Kind::Pair, [low, high]) => {
            let is_dashed = document.text()[low.span.end..high.span.start].trim().starts_with(['-', '–']);
            document.record(passage).is_some() && is_dashed && low.number() < high.number() && low.date().is_none()
        }
        // "From $3m to $4m" is as often a change, of which the key may want either state.
        (_, [low, _]) => {
            let before = document.text()[..low.extent.start].trim_end();
            low.date().is_none() && !before.ends_with("rom")
        }
        _ => false,
    }
}

/// Whether the value has no words with which to keep a bound or a unit.
fn is_bare(property: &Property<'_>) -> bool {
    property.value.as_str().is_none_or(|text| !text.contains([' ', '<', '>', '≤', '≥', '+']))
}

fn names_an_end(property: &Property<'_>, key: &Key) -> bool {
    let is_end = |word: &String| ENDS.split(' ').any(|end| end == word);
    key.mentions(ENDS) || property.path.iter().any(|step| key_words(step).iter().any(is_end))
}

/// `price_usd` for "€40", or `weight_kg` for "5 lb".
fn is_in_other_unit(property: &Property<'_>, stated: &Mention) -> bool {
    let unit = stated
        .quantity()
        .map(|quantity| quantity.unit)
        .filter(|unit| *unit != Unit::None && stated.alternative.is_none());
    let words = unit.and(property.path.last()).map(|leaf| key_words(leaf)).unwrap_or_default();
    let [_, .., named] = &words[..] else { return false };
    match unit {
        Some(Unit::Money(stated)) => value::currency(named).is_some_and(|named| !named.matches(stated)),
        Some(Unit::Measure(measure)) => {
            let named = match named.as_str() {
                "c" => "celsius",
                "f" => "fahrenheit",
                other => other,
            };
            let is_unconverted =
                property.value.as_number().and_then(Mention::from_json).and_then(|claimed| claimed.number())
                    == stated.quantity().map(|quantity| quantity.amount);
            is_unconverted && Measure::named(named).is_some_and(|named| named != measure && named.converts_to(measure))
        }
        _ => false,
    }
}
