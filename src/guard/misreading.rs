//! Signs that the value at a place is the claimed one only in its digits. The model reads past all of them.

use super::{Objection, Qualifier};
use crate::base::Span;
use crate::document::Document;
use crate::field::Claimed;
use crate::text::{Word, english, words};
use crate::value::{Kind, Mention};

/// The words of keys that ask for one end of a range, or one side of a score.
const ENDS: &str = "min max start end lowest higher highest sender recipient base score goal point win loss";

/// Why the value at `place` may not be the field's.
pub(super) fn objection(document: &Document, passage: usize, place: Span, field: &Claimed) -> Option<Objection> {
    let stated = document.values(passage).iter().find(|mention| mention.span.contains(place))?;
    let (key, words) = (field.key, stated.span.of(document.text()));
    let names_an_end = || key.mentions(ENDS) || key.words.iter().any(|word| word == "from" || word == "to");
    // Such a value has no words with which to keep a bound or a unit.
    let is_bare = !field.text.contains([' ', '<', '>', '≤', '≥', '+']);
    if stated.span != place && is_range(document, passage, stated) && !names_an_end() || is_bare && key.outruns(stated)
    {
        return Some(Objection::new(Qualifier::Bounded, stated.extent.of(document.text())));
    }
    let is_other = is_bare && key.is_other_scale(&document.text()[stated.span.end..])
        || words != field.text && field.value.is_string() && key.is_misspelt_code(&field.text, words);
    is_other.then(|| Objection::new(Qualifier::Lookalike, words))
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

/// The first word of a name in the value that the source never uses. No paraphrase can supply a name.
pub(super) fn unknown_name(document: &Document<'_>, field: &Claimed<'_>) -> Option<Objection> {
    let is_known =
        |term: &str| document.words().contains(term) || !document.passages_with(&english::stem(term)).is_empty();
    let written = |word: &Word| word.span.of(&field.text);
    let is_name = |word: &&Word| word.is_content && written(word).starts_with(char::is_uppercase);
    let unknown = words(&field.text).iter().filter(is_name).find(|word| !is_known(&word.term)).map(written)?;
    Some(Objection::new(Qualifier::UnknownName, unknown))
}
