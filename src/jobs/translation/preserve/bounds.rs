//! Notices a floor that has become a ceiling: "at least 5" as "höchstens 5".

use super::Reading;
use super::facts::Fact;
use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::meaning::negation;
use crate::jobs::translation::pair::{self, Side};
use crate::value::Bound;

/// How far from a bound a negation may stand and still turn it round: "must not be more than 5".
const NEGATION_REACH_BYTES: usize = 80;
const PENALTY: f64 = 0.4;

pub(super) fn check(source: &Reading, target: &Reading, pairs: &[(&Fact, &Fact)], findings: &mut Findings) {
    for (left, right) in pairs.iter().filter(|(left, _)| !left.is_calendar()) {
        let (before, after) = (left.mention.extent, right.mention.extent);
        let is_reversed = is_floor(left).zip(is_floor(right)).is_some_and(|(was, is)| was != is);
        if is_reversed && is_affirmed(source, before) && is_affirmed(target, after) {
            let message = format!("{} became {}", source.quote(before), target.quote(after));
            findings
                .fail(FailureCode::SoftContradiction, message)
                .costing(PENALTY)
                .doubtful()
                .in_source(before)
                .in_target(after);
        }
    }
}

fn is_floor(fact: &Fact) -> Option<bool> {
    match fact.mention.bound {
        Bound::Over | Bound::AtLeast => Some(true),
        Bound::Under | Bound::AtMost => Some(false),
        Bound::Exact | Bound::About | Bound::Nearly => None,
    }
}

fn is_affirmed(reading: &Reading, span: Span) -> bool {
    let text = span.widen(reading.text, NEGATION_REACH_BYTES).of(reading.text);
    let around = pair::Reading::new(Side { text, tag: reading.language });
    negation::negations(&around).is_some_and(|found| found.is_empty())
}
