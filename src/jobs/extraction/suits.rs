//! Whether a place in prose suits a field well enough to ask the model about it.
//!
//! The model accepts "The X is V" for most values that its premise has, so it is asked only where more points to X.

use super::shapes::named;
use crate::base::Span;
use crate::document::Document;
use crate::field::parts::{self, Part};
use crate::field::{Candidate, Claimed, Cues, Key};
use crate::text::english;
use crate::value::{Kind, Mention};

/// Fewer words than this, or no small word among them, make a list or a title and not a sentence.
const FEWEST_SENTENCE_WORDS: usize = 3;

pub(super) fn suits(document: &Document, claimed: &Claimed, cues: &Cues, place: &Candidate) -> bool {
    let (signals, words, shape) = (&place.signals, document.words(), fits_by_shape(claimed));
    let sentence = words.within(document.passages()[signals.passage].span);
    let is_small = |position: usize| words.term(position).is_some_and(english::is_stop_word);
    let is_sentence = sentence.len() >= FEWEST_SENTENCE_WORDS && sentence.clone().any(is_small);
    let is_implied = shape.is_some() || claimed.mention.is_some() && (signals.heading_cues > 0 || cues.is_vague());
    let is_other = shape == Some(false)
        || signals.is_outnamed()
        || is_other_kind(claimed.key, document.values(signals.passage), place.span);
    !is_other && (signals.naming.worth > 0 || is_sentence && is_implied)
}

/// Whether a value looks like what its key asks for, if both show: an email address, a job, a company.
fn fits_by_shape(claimed: &Claimed) -> Option<bool> {
    let contact = parts::contact_kind(&claimed.text)
        .filter(|kind| *kind != Part::Phone || claimed.text.starts_with(['+', '(', '0']));
    match claimed.key.part {
        Some(Part::Phone) => Some(parts::contact_kind(&claimed.text) == Some(Part::Phone)),
        Some(part @ (Part::Email | Part::Website)) => Some(contact == Some(part)),
        Some(_) if contact.is_some() => Some(false),
        _ => Some(named::wanted(claimed.key)? == named::kind_of(&claimed.text)?),
    }
}

/// A sum of money is no count or code, and where a sentence writes sums as such, its bare numbers are none.
fn is_other_kind(key: &Key, values: &[Mention], place: Span) -> bool {
    let mut sums = values.iter().filter(|stated| stated.kind() == Kind::Money).peekable();
    let (has_sum, is_sum) = (sums.peek().is_some(), sums.any(|sum| sum.span.overlaps(place)));
    if is_sum { key.own.has_any("id quantity") } else { has_sum && key.kind() == Some(Kind::Money) }
}
