//! Notices an amount that has become one per something else: "a month" as "pro Jahr", or "mg/kg" as "mg".

use super::facts::Fact;
use super::{Reading, changed};
use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::value::{self, Kind, Measure};

/// How far from an amount its rate is looked for, so that a language may put it first.
const REACH_BYTES: usize = 80;
/// "per", "pro", "в", "al".
const LONGEST_LINK_LETTERS: usize = 4;

/// An amount and the units around it.
struct Rated {
    /// The amount, with its rate if it has one.
    span: Span,
    /// What the amount is per.
    rate: Option<Measure>,
    is_slashed: bool,
    nearby: Vec<Measure>,
}

impl Rated {
    fn new(reading: &Reading, amount: Span) -> Self {
        let around = amount.widen(reading.text, REACH_BYTES);
        let mut units = value::measures(around.of(reading.text), &reading.locale);
        for (span, _) in &mut units {
            *span = span.shift(around.start);
        }
        units.retain(|(span, _)| !span.overlaps(amount));
        let next = units.iter().copied().find(|(span, _)| span.start >= amount.end);
        let link = next.map_or("", |(span, _)| reading.text[amount.end..span.start].trim());
        let is_word =
            link.chars().all(char::is_alphabetic) && (1..=LONGEST_LINK_LETTERS).contains(&link.chars().count());
        let rate = next.filter(|_| is_word || link == "/");
        Self {
            span: rate.map_or(amount, |(span, _)| amount.join(span)),
            rate: rate.map(|(_, unit)| unit),
            is_slashed: link == "/",
            nearby: units.into_iter().map(|(_, unit)| unit).collect(),
        }
    }

    /// Its rate, if nothing near the other amount can be that.
    fn rate_lost_in(&self, other: &Self) -> Option<Measure> {
        self.rate.filter(|rate| !other.nearby.contains(rate))
    }
}

pub(super) fn check(source: &Reading, target: &Reading, pairs: &[(&Fact, &Fact)], findings: &mut Findings) {
    if !source.locale.has_words() || !target.locale.has_words() {
        return;
    }
    for (left, right) in pairs.iter().filter(|(left, _)| matches!(left.mention.kind(), Kind::Money | Kind::Measure)) {
        let (before, after) = (Rated::new(source, left.span()), Rated::new(target, right.span()));
        let is_changed = match (before.rate_lost_in(&after), after.rate_lost_in(&before)) {
            (Some(lost), Some(added)) => lost.converts_to(added),
            // A period may have become an adverb, such as "daily", and a price's unit a compound: "Kilopreis".
            (Some(lost), None) if left.mention.kind() == Kind::Measure => {
                before.is_slashed && !lost.is_duration() && after.nearby.is_empty()
            }
            _ => false,
        };
        if is_changed {
            changed(findings, FailureCode::HardNumberChanged, (source, before.span), (target, after.span));
        }
    }
}
